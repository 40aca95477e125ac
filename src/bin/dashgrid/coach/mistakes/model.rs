//! Searches that are wrong on purpose, to compare programs with and to test the suite against.
//!
//! They take up to k steps from every cell, so they are for small cases.

use std::collections::VecDeque;

use dashgrid::Cell;
use dashgrid::format::Case;

use super::Mistake;
use crate::coach::cases;

/// Steps down the rows and along the columns. Even indices are horizontal.
const DIRECTIONS: [(isize, isize); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

/// One form of a mistake that changes answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    StopsAtVisited,
    FlagsDirections(Recall),
    FlagsAxes(Recall),
    SwapsCoordinates,
    RunsOneLess,
    RunsOneMore,
    /// Moves only where all k cells are open.
    RunsAllK,
    /// Moves k cells, or up to a wall.
    SlidesK,
    /// Moves k cells, whatever lies between.
    LeapsK,
    JumpsWalls,
}

/// Which of the rays that entered a cell it keeps a flag for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Recall {
    Every,
    First,
    Last,
}

impl Fault {
    /// The faults whose answers depend on the order in which cells are reached.
    pub const SUBTLE: [Self; 7] = [
        Self::StopsAtVisited,
        Self::FlagsDirections(Recall::Every),
        Self::FlagsDirections(Recall::First),
        Self::FlagsDirections(Recall::Last),
        Self::FlagsAxes(Recall::Every),
        Self::FlagsAxes(Recall::First),
        Self::FlagsAxes(Recall::Last),
    ];
    pub const BLUNT: [Self; 7] = [
        Self::SwapsCoordinates,
        Self::RunsOneLess,
        Self::RunsOneMore,
        Self::RunsAllK,
        Self::SlidesK,
        Self::LeapsK,
        Self::JumpsWalls,
    ];

    pub fn mistake(self) -> Mistake {
        match self {
            Self::StopsAtVisited => Mistake::StopsAtVisited,
            Self::FlagsDirections(_) | Self::FlagsAxes(_) => Mistake::DirectionFlags,
            Self::SwapsCoordinates => Mistake::SwappedCoordinates,
            Self::RunsOneLess | Self::RunsOneMore => Mistake::KOffByOne,
            Self::RunsAllK | Self::SlidesK | Self::LeapsK => Mistake::ExactlyK,
            Self::JumpsWalls => Mistake::JumpsWalls,
        }
    }
}

/// What a search answers when the start is the goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coinciding {
    Zero,
    NeverArrives,
    LeavesAndReturns,
    /// Arrives by a move of no cells.
    CountsAMove,
}

/// A breadth-first search, with its faults and the habits that decide where they show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Model {
    pub fault: Option<Fault>,
    pub coinciding: Coinciding,
    /// A permutation of the indices of [`DIRECTIONS`].
    order: [usize; 4],
    /// The loop over lengths is outside the loop over directions.
    lengths_first: bool,
    /// It searches from the goal.
    backwards: bool,
}

impl Model {
    pub const SOUND: Self = Self {
        fault: None,
        coinciding: Coinciding::Zero,
        order: [0, 1, 2, 3],
        lengths_first: false,
        backwards: false,
    };

    pub fn with_fault(fault: Fault) -> Self {
        Self { fault: Some(fault), ..Self::SOUND }
    }

    /// This model under each of the 24 orders of directions.
    pub fn in_every_order(self) -> impl Iterator<Item = Self> {
        (0..256)
            .map(|digits: usize| [6, 4, 2, 0].map(|shift| digits >> shift & 3))
            .filter(|order| (0..4).all(|direction| order.contains(&direction)))
            .map(move |order| Self { order, ..self })
    }

    /// The subtle faults, under every habit.
    pub fn subtle() -> Vec<Self> {
        let habits = [(false, false), (false, true), (true, false), (true, true)];
        let with_habit = |(lengths_first, backwards)| {
            Fault::SUBTLE.map(|fault| Self { lengths_first, backwards, ..Self::with_fault(fault) })
        };
        habits.into_iter().flat_map(with_habit).flat_map(Self::in_every_order).collect()
    }

    /// Every model that is wrong somewhere, given whether the start can be the goal.
    pub fn all(ends_may_coincide: bool) -> Vec<Self> {
        let blunt = Fault::BLUNT.map(Self::with_fault);
        let mut all: Vec<Self> = blunt.into_iter().chain(Self::subtle()).collect();
        if ends_may_coincide {
            let bases: Vec<Self> = [Self::SOUND].into_iter().chain(all.clone()).collect();
            for coinciding in
                [Coinciding::NeverArrives, Coinciding::LeavesAndReturns, Coinciding::CountsAMove]
            {
                all.extend(bases.iter().map(|&base| Self { coinciding, ..base }));
            }
        }
        all
    }

    /// What it prints, or `None` where an end is misread as a wall or as off the grid: real
    /// programs then do anything.
    pub fn answer(&self, case: &Case) -> Option<i64> {
        let case = self.misread(case);
        if !case.grid.is_open(case.start) || !case.grid.is_open(case.goal) {
            return None;
        }
        let layers = self.layers(&case);
        Some(match self.coinciding {
            _ if case.start != case.goal => layers[index(&case, case.goal)],
            Coinciding::Zero => 0,
            Coinciding::CountsAMove => 1,
            Coinciding::LeavesAndReturns if layers.contains(&1) => 2,
            Coinciding::LeavesAndReturns | Coinciding::NeverArrives => -1,
        })
    }

    /// The case with the ends that this model searches between. Doing it twice undoes it.
    pub fn misread(&self, case: &Case) -> Case {
        if self.fault == Some(Fault::SwapsCoordinates) {
            cases::with_ends(case, cases::transpose(case.start), cases::transpose(case.goal))
        } else if self.backwards {
            cases::reversed(case)
        } else {
            case.clone()
        }
    }

    /// The moves from the start to each cell, in reading order, with -1 where it does not arrive.
    pub fn layers(&self, case: &Case) -> Vec<i64> {
        let k = case.run_limit.get() as usize;
        let reach = match self.fault {
            Some(Fault::RunsOneLess) => k - 1,
            Some(Fault::RunsOneMore) => k + 1,
            _ => k,
        };
        let reach = reach.min(case.grid.rows().max(case.grid.cols()));
        let cells = cases::cell_count(case);
        let mut search = Search {
            case,
            fault: self.fault,
            layers: vec![-1; cells],
            flags: vec![0; cells],
            queue: VecDeque::from([case.start]),
        };
        search.layers[index(case, case.start)] = 0;
        while let Some(from) = search.queue.pop_front() {
            if self.lengths_first {
                let mut alive = self.order.to_vec();
                (1..=reach).for_each(|length| alive.retain(|&way| search.step(from, way, length)));
            } else {
                for way in self.order {
                    (1..=reach).all(|length| search.step(from, way, length));
                }
            }
        }
        search.layers
    }

    /// The indices of the cells that one move reaches, direction by direction in this order.
    #[cfg(test)]
    pub fn rays(&self, case: &Case, from: Cell) -> [impl Iterator<Item = usize>; 4] {
        self.order.map(move |way| {
            (1..=case.run_limit.get() as usize)
                .map(move |length| along(from, way, length))
                .take_while(|&cell| case.grid.is_open(cell))
                .map(|cell| index(case, cell))
        })
    }
}

struct Search<'a> {
    case: &'a Case,
    fault: Option<Fault>,
    layers: Vec<i64>,
    flags: Vec<u8>,
    queue: VecDeque<Cell>,
}

impl Search<'_> {
    /// Looks at one cell of a ray, and says whether the ray goes on.
    fn step(&mut self, from: Cell, way: usize, length: usize) -> bool {
        let Case { grid, run_limit, .. } = self.case;
        let cell = along(from, way, length);
        if !grid.is_open(cell) {
            return matches!(self.fault, Some(Fault::JumpsWalls | Fault::LeapsK));
        }
        let at = index(self.case, cell);
        let is_full_length = length as u64 == run_limit.get();
        let fault = self.fault;
        let may_land = match fault {
            Some(Fault::StopsAtVisited) if self.layers[at] >= 0 => return false,
            Some(Fault::FlagsDirections(recall)) if self.flag(at, way, recall) => return false,
            Some(Fault::FlagsAxes(recall)) if self.flag(at, way % 2, recall) => return false,
            Some(Fault::RunsAllK | Fault::LeapsK) => is_full_length,
            Some(Fault::SlidesK) => is_full_length || !grid.is_open(along(cell, way, 1)),
            _ => true,
        };
        if may_land && self.layers[at] < 0 {
            self.layers[at] = self.layers[index(self.case, from)] + 1;
            self.queue.push_back(cell);
        }
        true
    }

    /// Notes a ray's entry into a cell, and says whether the cell had that flag already.
    fn flag(&mut self, at: usize, kind: usize, recall: Recall) -> bool {
        let (before, flag) = (self.flags[at], 1 << kind);
        self.flags[at] = match recall {
            Recall::Every => before | flag,
            Recall::First if self.layers[at] >= 0 => before,
            Recall::First | Recall::Last => flag,
        };
        before & flag != 0
    }
}

fn index(case: &Case, cell: Cell) -> usize {
    cell.row * case.grid.cols() + cell.col
}

/// Past the top or the left it wraps round, to far outside the grid.
fn along(from: Cell, way: usize, length: usize) -> Cell {
    let (down, across) = DIRECTIONS[way];
    Cell::new(
        from.row.wrapping_add_signed(down * length as isize),
        from.col.wrapping_add_signed(across * length as isize),
    )
}
