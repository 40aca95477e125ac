//! The options that the command, Python and the page show, and their checks.

use super::ruler::Ruler;
use super::smooth;
use crate::format::{MapFormat, Unknown};
use crate::{
    Advice, Body, Cell, Clearance, ClearanceError, Coords, Diagonals, Direction, Frame, Grid,
    Indexing, Message, Movement, Query, QueryError, RunLimit, StepCost, TurnCost,
};

/// What a user asks for, under the names of Python's keywords and the command's flags.
///
/// Lengths and costs are in the map's units. [`query`](Self::query) takes those that say how to
/// move, and [`MapView::with_options`](crate::MapView::with_options) those from `coords` on. Fields
/// will be added, so end a literal with `..Options::default()`.
///
/// ```
/// use dashgrid::format::Map;
/// use dashgrid::{Options, Solver};
///
/// let options = Options { turn_cost: Some(2.0), ..Options::default() };
/// let map = Map::read("S.#\n..G\n".as_bytes())?;
/// let (start, goal) = (map.starts[0], map.goals[0]);
/// let view = map.into_view(&options)?;
/// let query = options.query(view.grid(), view.ruler())?.with_starts([start]).with_goals([goal]);
/// assert_eq!(Solver::new().cost(view.grid(), &query)?, Some(5.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize), serde(default, deny_unknown_fields))]
pub struct Options {
    /// The most cells that one move runs; unlimited if it is left out.
    pub k: Option<RunLimit>,
    /// Whether to step along diagonals too. If it is left out, the other options decide.
    pub diagonal: Option<bool>,
    /// How many of the two cells beside a diagonal step may be walls.
    pub cut_corners: Option<CutCorners>,
    /// See [`Movement::with_diagonal_cost`].
    pub diagonal_cost: Option<f64>,
    /// Which weight a step pays.
    pub step_cost: StepCost,
    /// Takes the least cost, with free turns.
    pub shortest: bool,
    /// The price of a quarter turn.
    pub turn_cost: Option<f64>,
    /// See [`Movement::with_facing`].
    pub facing: Vec<Direction>,
    /// See [`Movement::with_arrive`].
    pub arrive: Vec<Direction>,
    /// See [`Movement::with_leave`].
    pub leave: Vec<Direction>,
    /// See [`Movement::with_enter`].
    pub enter: Vec<Direction>,
    /// See [`Movement::with_min_leg`].
    pub min_leg: Option<u32>,
    /// See [`Movement::with_max_leg`].
    pub max_leg: Option<u32>,
    /// See [`Query::with_max_moves`].
    pub max_moves: Option<u32>,
    /// Admits every cost that is at most this when it is printed with six decimals.
    pub max_cost: Option<f64>,
    /// See [`Query::with_blocked_ends`].
    pub blocked_ends: bool,
    /// See [`Query::with_beside`].
    pub beside: bool,
    /// See [`Query::with_nearest`].
    pub nearest: bool,
    /// See [`Query::with_any_route`].
    pub any: bool,
    /// Whether [`MapView::smooth`](crate::MapView::smooth) will be asked, so that a rule that it
    /// cannot obey is refused before the search.
    pub smooth: bool,
    /// How points are written, if not as the map's format has it.
    pub coords: Option<CoordsName>,
    /// The radius of the [`Body`].
    pub radius: Option<f64>,
    /// The rows and the columns that the body covers.
    pub size: Option<[usize; 2]>,
    /// How far from the walls the price of a [`Clearance`] reaches, beyond the radius.
    pub clearance: Option<f64>,
    /// Its factor at a wall, if not [`Clearance::DEFAULT_WEIGHT`].
    pub clearance_weight: Option<f64>,
    /// See [`MapView::with_snap`](crate::MapView::with_snap).
    pub snap: bool,
}

/// A value that users choose by name.
pub trait Named: Copy + PartialEq + 'static {
    /// Every name, with what it stands for. A value's usual name comes before any other.
    const NAMES: &'static [(&'static str, Self)];

    /// What `name` stands for.
    fn named(name: &str) -> Option<Self> {
        Self::NAMES.iter().find(|(known, _)| *known == name).map(|&(_, value)| value)
    }

    /// The usual name.
    fn name(self) -> &'static str {
        Self::NAMES.iter().find(|(_, value)| *value == self).map_or("", |(name, _)| name)
    }
}

/// The values of [`Options::cut_corners`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CutCorners {
    /// [`Diagonals::CutOne`]
    One,
    /// [`Diagonals::CutBoth`]
    Both,
}

impl Named for CutCorners {
    const NAMES: &[(&str, Self)] = &[("one", Self::One), ("both", Self::Both)];
}

impl Named for StepCost {
    const NAMES: &[(&str, Self)] = &[("entered", Self::Entered), ("mean", Self::Mean)];
}

impl Named for MapFormat {
    const NAMES: &[(&str, Self)] = &[
        ("contest", Self::Contest),
        ("text", Self::Text),
        ("movingai", Self::MovingAi),
        ("image", Self::Image),
        ("ros", Self::Ros),
        ("npy", Self::Npy),
        ("esri", Self::Esri),
    ];
}

impl Named for Indexing {
    const NAMES: &[(&str, Self)] =
        &[("auto", Self::Auto), ("always", Self::Always), ("never", Self::Never)];
}

impl Named for Unknown {
    const NAMES: &[(&str, Self)] = &[("wall", Self::Wall), ("open", Self::Open)];
}

/// The values of the option `coords`: [`Coords`] before a map has given its frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CoordsName {
    /// [`Coords::RowCol`]
    RowCol,
    /// [`Coords::RowCol0`]
    RowCol0,
    /// [`Coords::Xy`]
    Xy,
    /// [`Coords::Metres`]
    Metres,
}

impl CoordsName {
    /// The coordinates, unless they need a frame and there is none.
    pub fn coords(self, frame: Option<Frame>) -> Option<Coords> {
        match self {
            Self::RowCol => Some(Coords::RowCol),
            Self::RowCol0 => Some(Coords::RowCol0),
            Self::Xy => Some(Coords::Xy),
            Self::Metres => frame.map(Coords::Metres),
        }
    }
}

impl Named for CoordsName {
    const NAMES: &[(&str, Self)] = &[
        ("row-col", Self::RowCol),
        ("row-col0", Self::RowCol0),
        ("xy", Self::Xy),
        ("metres", Self::Metres),
        ("meters", Self::Metres),
    ];
}

impl Options {
    /// A query for `grid` that lacks only its ends.
    ///
    /// # Errors
    /// If a value is out of range, or options contradict each other. The message starts with the
    /// option at fault.
    pub fn query(&self, grid: &Grid, ruler: Ruler) -> Result<Query, Message> {
        let movement = self.movement(ruler)?;
        let max_cost = length("max_cost", self.max_cost)?;
        let query = Query::new()
            .with_movement(movement)
            .with_max_moves(self.max_moves)
            .with_max_cost(max_cost.map(|limit| ruler.cells(with_rounding(limit))))
            .with_blocked_ends(self.blocked_ends)
            .with_beside(self.beside)
            .with_nearest(self.nearest)
            .with_any_route(self.any);
        if self.smooth {
            smooth::check(grid, &query)?;
        }
        query.check_options_on(grid).map_err(|error| self.explain(error))?;
        Ok(query)
    }

    /// The way of moving alone.
    ///
    /// # Errors
    /// As for [`query`](Self::query).
    pub fn movement(&self, ruler: Ruler) -> Result<Movement, Message> {
        let movement = Movement::new()
            .with_run_limit(self.k.unwrap_or_default())
            .with_diagonals(self.diagonals()?)
            .with_diagonal_cost(self.diagonal_cost)
            .with_step_cost(self.step_cost)
            .with_turn_cost(self.price(ruler)?)
            .with_facing(self.facing.iter().copied())
            .with_arrive(self.arrive.iter().copied())
            .with_leave(self.leave.iter().copied())
            .with_enter(self.enter.iter().copied())
            .with_min_leg(self.min_leg)
            .with_max_leg(self.max_leg);
        movement.check().map_err(|error| self.explain(error))?;
        Ok(movement)
    }

    /// What a user may not expect of options that are valid.
    pub fn notes(&self, grid: &Grid, ruler: Ruler) -> Vec<Message> {
        let mut notes = Vec::new();
        if self.movement(ruler).is_ok_and(|movement| movement.diagonals == Diagonals::Off)
            && let Some(cell) = first_with_only_diagonal_exits(grid)
        {
            let place = format!("{} ({})", ruler.point(cell), ruler.coords.description());
            let cause = format!("those of {place} are all diagonal, so without ");
            notes.push(fault("exits", cause) + on("diagonal") + " every such cell is a dead end");
        }
        if self.snap && self.radius.is_none() && self.size.is_none() {
            let without = Message::from("without ") + named("radius") + " or " + named("size");
            notes.push(without + ", " + named("snap") + " changes nothing");
        }
        notes
    }

    /// A search's refusal of a query made from these options, in their terms.
    pub fn explain(&self, error: QueryError) -> Message {
        match error {
            QueryError::DiagonalHeading(heading) => {
                let ends =
                    [("facing", &self.facing), ("arrive", &self.arrive), ("leave", &self.leave)];
                let option = ends.iter().find(|(_, ways)| ways.contains(&heading));
                let option = option.map_or("enter", |(option, _)| option);
                fault(option, format!("the heading {heading} needs ")) + on("diagonal")
            }
            QueryError::MaxMovesUnderLeastCost => {
                fault("max_moves", "the rule is the least cost, so use ") + named("max_cost")
            }
            QueryError::MaxCostUnderFewestMoves => {
                let advice = fault("max_cost", "the rule is the fewest moves, so use ");
                advice + named("max_moves") + ", or seek the least cost with " + on("shortest")
            }
            QueryError::BadDiagonalCost => fault("diagonal_cost", error.to_string()),
            QueryError::BadLegs | QueryError::LegsTooLong(_) => {
                let blames_max = self.min_leg != Some(0) && self.max_leg.is_some();
                fault(if blames_max { "max_leg" } else { "min_leg" }, error.to_string())
            }
            QueryError::BadInitialCosts => fault("initial", error.to_string()),
            QueryError::NoFlow => {
                let given = [
                    ("turn_cost", self.turn_cost.is_some_and(|price| price > 0.0)),
                    ("leave", !self.leave.is_empty()),
                    ("enter", !self.enter.is_empty()),
                    ("min_leg", self.min_leg.is_some()),
                    ("max_leg", self.max_leg.is_some()),
                ];
                let culprits =
                    given.iter().filter(|(_, is_given)| *is_given).map(|(o, _)| named(o));
                let culprits = culprits.reduce(|list, next| list + " or " + next);
                let advice = fault("flow", "here the best step depends on how one came: give ");
                let advice = advice + single_steps() + " or " + on("shortest");
                advice + culprits.map(|list| Message::from(", and no ") + list).unwrap_or_default()
            }
            QueryError::FlowWithVia => fault("via", error.to_string()),
            QueryError::BesideWithBody => {
                let pair = fault("beside", "it cannot be used with ") + named("size") + " or ";
                pair + named("radius") + format!(": {error}. Name the place where it should stop")
            }
            QueryError::NoCostsThrough => {
                let needs = Message::from("the cost by way of each cell needs ") + single_steps();
                needs + ", or the least cost, as with " + on("shortest")
            }
            _ => error.to_string().into(),
        }
    }

    fn diagonals(&self) -> Result<Diagonals, Message> {
        match (self.diagonal, self.cut_corners) {
            (Some(false), Some(_)) => Err(needs_diagonals("cut_corners")),
            (Some(false), None) if self.diagonal_cost.is_some() => {
                Err(needs_diagonals("diagonal_cost"))
            }
            (_, Some(CutCorners::One)) => Ok(Diagonals::CutOne),
            (_, Some(CutCorners::Both)) => Ok(Diagonals::CutBoth),
            (Some(true), None) => Ok(Diagonals::Clear),
            _ => Ok(Diagonals::Off),
        }
    }

    fn price(&self, ruler: Ruler) -> Result<Option<TurnCost>, Message> {
        match length("turn_cost", self.turn_cost)? {
            None => Ok(self.shortest.then_some(TurnCost::ZERO)),
            Some(_) if self.shortest => {
                let words = "it means that turns are free, so it cannot be used with ";
                Err(fault("shortest", words) + named("turn_cost"))
            }
            Some(price) => TurnCost::new(ruler.cells(price))
                .map(Some)
                .map_err(|error| fault("turn_cost", format!("{error}{}", scale(ruler)))),
        }
    }

    pub(super) fn coords(&self, ruler: Ruler) -> Result<Coords, Message> {
        self.coords.map_or(Some(ruler.coords), |name| name.coords(ruler.frame)).ok_or_else(|| {
            fault("coords", "metres needs a ROS map or an ESRI grid, which gives the scale")
        })
    }

    pub(super) fn body(&self, ruler: Ruler) -> Result<Body, Message> {
        let [rows, cols] = self.size.unwrap_or([1, 1]);
        let body = Body::new(rows, cols).map_err(|error| fault("size", error.to_string()))?;
        let radius = ruler.cells(length("radius", self.radius)?.unwrap_or(0.0));
        body.with_radius(radius).map_err(|error| fault("radius", error.to_string()))
    }

    pub(super) fn clearance(&self, ruler: Ruler) -> Result<Option<Clearance>, Message> {
        let Some(distance) = length("clearance", self.clearance)? else {
            let alone = |_| Err(fault("clearance_weight", "it needs ") + named("clearance"));
            return self.clearance_weight.map_or(Ok(None), alone);
        };
        let weight = self.clearance_weight.unwrap_or(Clearance::DEFAULT_WEIGHT);
        Clearance::new(ruler.cells(distance), weight).map(Some).map_err(|error| match error {
            ClearanceError::Distance => fault("clearance", error.to_string()),
            ClearanceError::Weight => fault("clearance_weight", error.to_string()),
        })
    }
}

fn first_with_only_diagonal_exits(grid: &Grid) -> Option<Cell> {
    let places = 0..grid.barred()?.len();
    places.map(|place| Cell::new(place / grid.cols(), place % grid.cols())).find(|&cell| {
        let exits = grid.exits(cell);
        !exits.is_empty() && exits.iter().all(Direction::is_diagonal) && grid.is_open(cell)
    })
}

/// The highest cost that is within `limit` as it is, or as it is printed.
fn with_rounding(limit: f64) -> f64 {
    // The nudge keeps 0.15, which is just under that in binary, at 150000 millionths.
    let millionths = (limit * 1e6 + 1e-3).floor();
    limit.max((millionths + 0.5) / 1e6)
}

fn length(option: &'static str, value: Option<f64>) -> Result<Option<f64>, Message> {
    match value {
        Some(bad) if bad.is_nan() || bad < 0.0 => {
            Err(fault(option, format!("expected a number from 0, found {bad}")))
        }
        _ => Ok(value.map(f64::abs)),
    }
}

fn scale(ruler: Ruler) -> String {
    ruler.frame.map(|frame| format!(", and a cell is {} m", frame.resolution())).unwrap_or_default()
}

fn needs_diagonals(option: &'static str) -> Message {
    fault(option, "it means diagonal steps, so leave out ") + Advice::switch("diagonal", false)
}

fn single_steps() -> Advice {
    Advice::number("k", 1)
}

pub(super) fn fault(option: &'static str, cause: impl Into<Message>) -> Message {
    named(option) + ": " + cause
}

pub(super) fn named(option: &'static str) -> Message {
    Advice::option(option).into()
}

pub(super) fn on(option: &'static str) -> Message {
    Advice::switch(option, true).into()
}

/// Values are read as users write them: `"down-left"`, `"row-col"`, and a number for k.
#[cfg(feature = "serde")]
mod as_written {
    use serde::de::{Deserialize, Deserializer, Error};

    use super::{CoordsName, CutCorners, MapFormat, Named, Unknown};
    use crate::{Direction, Directions, RunLimit, StepCost};

    macro_rules! read_from {
        ($($value:ty: $written:ty => $read:expr;)*) => {$(
            impl<'de> Deserialize<'de> for $value {
                fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
                    $read(<$written>::deserialize(source)?).map_err(D::Error::custom)
                }
            }
        )*};
    }

    read_from! {
        RunLimit: u64 => RunLimit::new;
        Direction: String => |name: String| name.parse::<Direction>();
        Directions: Vec<Direction> => |ways| Ok::<_, String>(Directions::from_iter(ways));
        CutCorners: String => by_name;
        CoordsName: String => by_name;
        StepCost: String => by_name;
        MapFormat: String => by_name;
        Unknown: String => by_name;
    }

    fn by_name<T: Named>(name: String) -> Result<T, String> {
        T::named(&name).ok_or_else(|| format!("no such value: {name:?}"))
    }
}
