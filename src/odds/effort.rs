//! How much work an answer may take. Work is counted, never timed, so that a fight gets the same answer
//! on any machine.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    /// For a card: a millisecond for a table, and about a tenth of a second for an estimate.
    Card,
    /// For someone who asked: about a tenth of a second for either.
    Request,
    /// For the command line, which keeps nobody else waiting: a few seconds, and a quarter of a gigabyte.
    Patient,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Budget {
    /// For a table that is used once, in units of about a nanosecond.
    pub work: f64,
    /// The same, for a table that is kept.
    pub kept_work: f64,
    pub bytes: f64,
    /// Double precision if there is room for it; single gives about six digits.
    pub precise: bool,
    /// The most moves that an estimate may play.
    pub moves: usize,
    /// The standard error at which an estimate is good enough.
    pub error: f64,
}

impl Effort {
    pub(super) fn budget(self) -> Budget {
        let card = Budget {
            work: 40e3,
            kept_work: 600e3,
            bytes: 1e6,
            precise: false,
            moves: 300_000,
            error: 0.0125,
        };
        let request = Budget { work: 60e6, kept_work: 0.0, bytes: 8e6, precise: true, ..card };
        match self {
            Self::Card => card,
            Self::Request => request,
            Self::Patient => Budget { work: 2e9, bytes: 256e6, moves: 5_000_000, error: 0.005, ..request },
        }
    }
}
