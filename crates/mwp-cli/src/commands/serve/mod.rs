//! The web page and the JSON API. One async thread moves bytes; all other work is done by [`workers`].

mod api;
mod connection;
mod limits;
mod memory;
mod origin;
mod page;
mod refusal;
mod request;
mod workers;

use std::{io, sync::Arc, time::Duration};

use axum::{Router, middleware};
use mwp::{Solver, model::Search};
use tokio::{net::TcpListener, runtime, signal, sync::oneshot};

use self::{api::Api, memory::Memory, origin::Hosts, refusal::Refusal, workers::Workers};
use crate::{
    outcome::{Failure, Outcome},
    output,
    solving::SolverFlags,
};

/// Serve the web page and the JSON API
#[derive(clap::Args)]
#[command(after_help = r#"Example:
  mwp serve --port 8080
  curl localhost:8080/api/solve -d '{"text": "Mia had 24 pencils. She gave 9 away. How many are left?"}'"#)]
pub struct Args {
    /// The address to listen on; 0.0.0.0 lets in anyone who can reach this machine
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    host: String,
    /// A name under which a reverse proxy offers the server; may be repeated
    #[arg(long, value_name = "NAME", value_parser = origin::host_name)]
    allow_host: Vec<String>,
    /// The port, or 0 for any free one
    #[arg(long, value_name = "P", default_value_t = 8080)]
    port: u16,
    /// Give up to K different answers to a problem
    #[arg(long, value_name = "K", default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..=Search::MAX_BEAM as i64))]
    top: u8,
    #[command(flatten)]
    limits: LimitFlags,
    #[command(flatten)]
    solver: SolverFlags,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
struct LimitFlags {
    /// How many requests may wait for a thread; the next gets status 503
    #[arg(long, value_name = "N", default_value_t = 256)]
    queue: u16,
    /// How many connections may be open; the next waits to be accepted
    #[arg(long, value_name = "N", default_value_t = 512, value_parser = clap::value_parser!(u16).range(1..))]
    connections: u16,
    /// The time that a client has to send its headers, and again for its body
    #[arg(long, value_name = "SECONDS", default_value_t = 10, value_parser = clap::value_parser!(u16).range(1..))]
    timeout: u16,
}

impl Args {
    pub fn run(self) -> Result<Outcome, Failure> {
        let top = usize::from(self.top);
        let solver = self.solver.start(top)?.with_alternatives(top - 1);
        let threads = rayon::current_num_threads();
        let runtime = runtime::Builder::new_current_thread().enable_all().max_blocking_threads(threads).build()?;
        let result = runtime.block_on(self.serve(solver, Workers::new(threads, self.limits.queue.into())));
        // Any work still running has lost its client.
        runtime.shutdown_background();
        result
    }

    async fn serve(&self, solver: Solver, workers: Workers) -> Result<Outcome, Failure> {
        let listener = TcpListener::bind((self.host.as_str(), self.port))
            .await
            .map_err(|error| format!("cannot listen on {:?}, port {}: {error}", self.host, self.port))?;
        let address = listener.local_addr()?;
        // Whoever reads the address may send a signal at once.
        let mut signals = Signals::new()?;
        if !address.ip().is_loopback() {
            output::note("warning: other machines can reach this address, and the server asks for no password");
        }
        output::line(format_args!("Listening on http://{address}"))?;

        let (stop, stopped) = oneshot::channel::<()>();
        let hosts = Hosts {
            named: self.allow_host.clone(),
            listening: self.host.clone(),
            takes_any: !address.ip().is_loopback() && self.allow_host.is_empty(),
        };
        let timeout = Duration::from_secs(self.limits.timeout.into());
        let api = Arc::new(Api { solver, workers, memory: Memory::new(), hosts, timeout });
        let server = connection::serve(listener, router(api), self.limits.connections.into(), timeout, stopped);
        let second_signal = async {
            signals.next().await;
            output::note("Finishing the open requests. A second signal drops them.");
            drop(stop);
            signals.next().await;
        };
        tokio::select! {
            () = server => {}
            () = second_signal => {}
        }
        Ok(Outcome::Yes)
    }
}

fn router(api: Arc<Api>) -> Router {
    api::routes()
        .merge(page::routes())
        .fallback(async || Refusal::NotFound)
        .method_not_allowed_fallback(async || Refusal::WrongMethod)
        .layer(middleware::from_fn_with_state(api.clone(), api::guard))
        .layer(middleware::map_response(page::confine))
        .with_state(api)
}

/// Ctrl-C, and what a service manager sends.
#[cfg(unix)]
struct Signals([signal::unix::Signal; 2]);

#[cfg(unix)]
impl Signals {
    fn new() -> io::Result<Self> {
        use signal::unix::{SignalKind, signal};
        Ok(Self([signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?]))
    }

    async fn next(&mut self) {
        let [interrupt, terminate] = &mut self.0;
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    }
}

#[cfg(windows)]
struct Signals(signal::windows::CtrlC);

#[cfg(windows)]
impl Signals {
    fn new() -> io::Result<Self> {
        signal::windows::ctrl_c().map(Self)
    }

    async fn next(&mut self) {
        self.0.recv().await;
    }
}
