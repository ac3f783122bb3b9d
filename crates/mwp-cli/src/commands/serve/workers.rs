//! Work off the async thread, with a bounded queue before it.

use std::sync::Arc;

use tokio::{
    sync::{OwnedSemaphorePermit, Semaphore},
    task,
};

use super::refusal::Refusal;

pub struct Workers {
    threads: usize,
    queue: usize,
    /// One for each request that is worked on or waits.
    places: Arc<Semaphore>,
    /// One for each job that runs, given out in order of arrival.
    turns: Arc<Semaphore>,
}

impl Workers {
    pub fn new(threads: usize, queue: usize) -> Self {
        let permits = |count| Arc::new(Semaphore::new(count));
        Self { threads, queue, places: permits(threads + queue), turns: permits(threads) }
    }

    /// A place for one request, unless the queue is full.
    pub fn admit(&self) -> Result<Place, Refusal> {
        let place = self.places.clone().try_acquire_owned().map_err(|_| Refusal::Overloaded)?;
        Ok(Place { permit: Arc::new(place), turns: self.turns.clone() })
    }

    pub fn working(&self) -> usize {
        self.threads - self.turns.available_permits()
    }

    pub fn waiting(&self) -> usize {
        (self.threads + self.queue - self.places.available_permits()).saturating_sub(self.working())
    }
}

pub struct Place {
    permit: Arc<OwnedSemaphorePermit>,
    turns: Arc<Semaphore>,
}

impl Place {
    /// Runs a job in its turn. If the client hangs up, a waiting job is dropped and a running one keeps the place.
    pub async fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let permits = (self.permit.clone(), self.turns.clone().acquire_owned().await.map_err(|_| Refusal::Internal)?);
        let running = task::spawn_blocking(move || {
            let _permits = permits;
            job()
        });
        running.await.map_err(|_| Refusal::Internal)?
    }
}
