//! The slow work that screens have asked for. Jobs of one kind run one at a time, so that a desk
//! of many lanes never has a thread for each of them reading the same folder.

use std::collections::HashSet;
use std::mem::{Discriminant, discriminant};

use super::app::ScreenId;
use super::screens::Job;

pub type JobKind = Discriminant<Job>;

#[derive(Default)]
pub struct Jobs {
    waiting: Vec<(ScreenId, Job)>,
    running: HashSet<JobKind>,
}

impl Jobs {
    /// Queues a job. It replaces any waiting job from the same screen that it makes unnecessary.
    pub fn request(&mut self, asker: ScreenId, job: Job) {
        self.waiting
            .retain(|(earlier_asker, earlier)| *earlier_asker != asker || !job.supersedes(earlier));
        self.waiting.push((asker, job));
    }

    /// Takes the jobs that can start now. Each counts as running until it is finished.
    pub fn start(&mut self) -> Vec<(ScreenId, JobKind, Job)> {
        let ready = self.waiting.extract_if(.., |(_, job)| self.running.insert(discriminant(job)));
        ready.map(|(asker, job)| (asker, discriminant(&job), job)).collect()
    }

    pub fn finish(&mut self, kind: JobKind) {
        self.running.remove(&kind);
    }
}
