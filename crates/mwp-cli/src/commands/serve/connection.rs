//! A limit on open connections and on the time that a client may idle, neither of which `axum::serve` has.

use std::{
    io,
    net::SocketAddr,
    pin::Pin,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    task::{Context, Poll},
    time::Duration,
};

use axum::{
    extract::{ConnectInfo, Request, connect_info::Connected},
    middleware::Next,
    response::Response,
    serve::{IncomingStream, Listener},
};
use tokio::{
    io::{AsyncRead, AsyncWrite, ReadBuf},
    net::{TcpListener, TcpStream},
    sync::{OwnedSemaphorePermit, Semaphore},
    time::{Sleep, sleep},
};

/// A listener that accepts no connection while too many are open.
pub struct Gate {
    listener: TcpListener,
    places: Arc<Semaphore>,
    timeout: Duration,
}

impl Gate {
    pub fn new(listener: TcpListener, connections: usize, timeout: Duration) -> Self {
        Self { listener, places: Arc::new(Semaphore::new(connections)), timeout }
    }
}

impl Listener for Gate {
    type Io = Connection;
    type Addr = SocketAddr;

    async fn accept(&mut self) -> (Connection, SocketAddr) {
        let place = self.places.clone().acquire_owned().await.expect("nothing closes the semaphore");
        let (stream, address) = Listener::accept(&mut self.listener).await;
        // Without it, replies are only later.
        let _ = stream.set_nodelay(true);
        let clock = Clock { timeout: self.timeout, deadline: Arc::default() };
        clock.start();
        (Connection { stream, clock, _place: place }, address)
    }

    fn local_addr(&self) -> io::Result<SocketAddr> {
        self.listener.local_addr()
    }
}

/// Runs while it is the client's move: to take a reply, and to send the headers of its next request.
/// Traffic does not reset it, so a trickle of bytes holds a connection no longer than silence does.
#[derive(Clone)]
pub struct Clock {
    timeout: Duration,
    deadline: Arc<Mutex<Option<Pin<Box<Sleep>>>>>,
}

impl Clock {
    fn deadline(&self) -> MutexGuard<'_, Option<Pin<Box<Sleep>>>> {
        self.deadline.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn start(&self) {
        *self.deadline() = Some(Box::pin(sleep(self.timeout)));
    }

    fn stop(&self) {
        *self.deadline() = None;
    }

    /// Fails if the time is up, and otherwise has the task woken when it is.
    fn check(&self, context: &mut Context<'_>) -> io::Result<()> {
        let is_up = self.deadline().as_mut().is_some_and(|deadline| deadline.as_mut().poll(context).is_ready());
        if is_up { Err(io::ErrorKind::TimedOut.into()) } else { Ok(()) }
    }
}

impl Connected<IncomingStream<'_, Gate>> for Clock {
    fn connect_info(stream: IncomingStream<'_, Gate>) -> Self {
        stream.io().clock.clone()
    }
}

/// The middleware that keeps the server's own time off the client's clock.
pub async fn stop_the_clock(ConnectInfo(clock): ConnectInfo<Clock>, request: Request, next: Next) -> Response {
    clock.stop();
    let response = next.run(request).await;
    clock.start();
    response
}

pub struct Connection {
    stream: TcpStream,
    clock: Clock,
    _place: OwnedSemaphorePermit,
}

impl AsyncRead for Connection {
    fn poll_read(mut self: Pin<&mut Self>, context: &mut Context<'_>, into: &mut ReadBuf<'_>) -> Poll<io::Result<()>> {
        self.clock.check(context)?;
        Pin::new(&mut self.stream).poll_read(context, into)
    }
}

impl AsyncWrite for Connection {
    fn poll_write(mut self: Pin<&mut Self>, context: &mut Context<'_>, bytes: &[u8]) -> Poll<io::Result<usize>> {
        self.clock.check(context)?;
        Pin::new(&mut self.stream).poll_write(context, bytes)
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(context)
    }
}
