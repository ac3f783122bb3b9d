//! Accepts connections, within limits on their number, their buffers and the time that a client may idle.

use std::{pin::pin, sync::Arc, time::Duration};

use axum::{Router, serve::Listener};
use hyper::{
    server::conn::http1,
    service::{Service, service_fn},
};
use hyper_util::{
    rt::TokioIo,
    server::graceful::{GracefulShutdown, Watcher},
    service::TowerToHyperService,
};
use tokio::{
    net::{TcpListener, TcpStream},
    sync::{Semaphore, watch},
    time::timeout,
};

/// What a connection may buffer, which is also the limit of a request's headers.
const BUFFER_BYTES: usize = 32 << 10;

/// Serves until `stop`, and then until the open requests are answered.
pub async fn serve(
    mut listener: TcpListener,
    router: Router,
    connections: usize,
    patience: Duration,
    stop: impl Future,
) {
    let (places, shutdown, mut stop) = (Arc::new(Semaphore::new(connections)), GracefulShutdown::new(), pin!(stop));
    loop {
        let accept = async { (places.clone().acquire_owned().await, Listener::accept(&mut listener).await) };
        let (place, (stream, _)) = tokio::select! {
            accepted = accept => accepted,
            _ = &mut stop => break,
        };
        let connection = converse(stream, router.clone(), patience, shutdown.watcher());
        tokio::spawn(async move {
            connection.await;
            drop(place);
        });
    }
    drop(listener);
    shutdown.shutdown().await;
}

async fn converse(stream: TcpStream, router: Router, patience: Duration, shutdown: Watcher) {
    // Without it, replies are only later.
    let _ = stream.set_nodelay(true);
    let (router, (busy, mut is_busy)) = (TowerToHyperService::new(router), watch::channel(false));
    let service = service_fn(move |request| {
        busy.send_replace(true);
        let (response, busy) = (router.call(request), busy.clone());
        async move {
            let response = response.await;
            busy.send_replace(false);
            response
        }
    });
    // It is the client's move to take a reply and send its next headers. A trickle of bytes gains it no time.
    let idles = async {
        while is_busy.wait_for(|busy| !busy).await.is_ok() && timeout(patience, is_busy.changed()).await.is_ok() {}
    };
    let connection = http1::Builder::new().max_buf_size(BUFFER_BYTES).serve_connection(TokioIo::new(stream), service);
    tokio::select! {
        _ = shutdown.watch(connection) => {}
        () = idles => {}
    }
}
