/// The chance of each number of pins.
#[derive(Clone, Debug, Default)]
pub(super) struct Spread {
    least: usize,
    chances: Vec<f64>,
}

impl Spread {
    pub fn certain(pins: usize) -> Self {
        Self { least: pins, chances: vec![1.0] }
    }

    /// An empty spread, with room for up to this many pins.
    pub fn up_to(pins: usize) -> Self {
        Self { least: 0, chances: Vec::with_capacity(pins + 1) }
    }

    pub fn least(&self) -> usize {
        self.least
    }

    pub fn most(&self) -> usize {
        self.least + self.chances.len() - 1
    }

    pub fn exactly(&self, pins: usize) -> f64 {
        pins.checked_sub(self.least)
            .and_then(|index| self.chances.get(index))
            .copied()
            .unwrap_or(0.0)
    }

    pub fn fewer_than(&self, pins: usize) -> f64 {
        self.chances.iter().take(pins.saturating_sub(self.least)).sum()
    }

    /// The number of pins at this quantile. A `share` of 0.5 gives the median.
    pub fn quantile(&self, mut share: f64) -> usize {
        let above = self.chances.iter().position(|chance| {
            share -= chance;
            share < 0.0
        });
        above.map_or(self.most(), |index| self.least + index)
    }

    pub fn mean(&self) -> f64 {
        (self.least..).zip(&self.chances).map(|(pins, chance)| pins as f64 * chance).sum()
    }

    /// Adds a case that has this chance, and gives `pins` more than `outcome` does.
    pub fn add_case(&mut self, chance: f64, pins: usize, outcome: &Self) {
        let start = outcome.least + pins - self.least;
        let end = start + outcome.chances.len();
        if self.chances.len() < end {
            self.chances.resize(end, 0.0);
        }
        for (sum, part) in self.chances[start..end].iter_mut().zip(&outcome.chances) {
            *sum += chance * part;
        }
    }

    /// The sum of the two, taken to be independent.
    pub fn plus(&self, other: &Self) -> Self {
        let mut sum = Self {
            least: self.least + other.least,
            chances: vec![0.0; self.chances.len() + other.chances.len() - 1],
        };
        for (pins, &chance) in (self.least..).zip(&self.chances) {
            sum.add_case(chance, pins, other);
        }
        sum
    }
}
