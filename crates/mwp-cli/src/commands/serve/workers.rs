//! Work off the async thread, with a bounded queue before it.

use std::sync::Arc;

use tokio::{sync::Semaphore, task};

use super::refusal::Refusal;

pub struct Workers {
    threads: usize,
    queue: usize,
    /// One for each job that runs or waits.
    places: Arc<Semaphore>,
    /// One for each job that runs, given out in order of arrival.
    turns: Arc<Semaphore>,
}

impl Workers {
    pub fn new(threads: usize, queue: usize) -> Self {
        let permits = |count| Arc::new(Semaphore::new(count));
        Self { threads, queue, places: permits(threads + queue), turns: permits(threads) }
    }

    /// Runs a job in its turn. If the client hangs up, a waiting job is dropped and a running one keeps its place.
    pub async fn run<T: Send + 'static>(&self, job: impl FnOnce() -> T + Send + 'static) -> Result<T, Refusal> {
        let place = self.places.clone().try_acquire_owned().map_err(|_| Refusal::Overloaded)?;
        let turn = self.turns.clone().acquire_owned().await.map_err(|_| Refusal::Internal)?;
        let running = task::spawn_blocking(move || {
            let _permits = (place, turn);
            job()
        });
        running.await.map_err(|_| Refusal::Internal)
    }

    pub fn working(&self) -> usize {
        self.threads - self.turns.available_permits()
    }

    pub fn waiting(&self) -> usize {
        (self.threads + self.queue - self.places.available_permits()).saturating_sub(self.working())
    }
}
