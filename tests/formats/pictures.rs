//! Scenes as text, SVG and PNG.

use dashgrid::generate::{Family, Recipe};
use dashgrid::render::{FieldRef, Scene, Terminal};
use dashgrid::{
    Body, Cell, CostField, Diagonals, Direction, Field, Frame, Grid, Movement, Query, Route, Rule,
    RunLimit, Solver, TurnCost,
};

struct Solved {
    grid: Grid,
    query: Query,
    route: Option<Route>,
    field: Field,
}

impl Solved {
    fn new(family: Family, rows: usize, cols: usize, k: u64) -> Self {
        let map = Recipe::new(family, rows, cols).generate().unwrap();
        let query = Query::between(map.start, map.goal).with_run_limit(RunLimit::new(k).unwrap());
        let route = Solver::new().route(&map.grid, &query).unwrap().into_route();
        let field = Solver::new().field(&map.grid, &query).unwrap();
        Self { grid: map.grid, query, route, field }
    }

    fn plain(&self) -> Scene<'_> {
        Scene::new(&self.grid).with_query(&self.query)
    }

    fn whole(&self) -> Scene<'_> {
        self.plain().with_route(self.route.as_ref()).with_field(&self.field)
    }
}

fn odd_shapes() -> impl Iterator<Item = Solved> {
    let sizes = [(1, 1), (1, 2), (3, 5), (1, 5000), (5000, 1), (2, 1400), (45, 7), (130, 90)];
    let families = [Family::Sealed, Family::Maze, Family::Spiral];
    sizes.into_iter().flat_map(move |(rows, cols)| families.map(|f| Solved::new(f, rows, cols, 3)))
}

fn lines(lines: &[&str]) -> String {
    lines.iter().flat_map(|line| [line, "\n"]).collect()
}

#[test]
fn a_route_is_legible_without_colour() {
    let snake = Solved::new(Family::Snake, 3, 4, 2);
    let drawn = snake.plain().with_route(snake.route.as_ref()).to_text(Terminal::new(80, 24));
    let key = "S start   G goal   █ wall   o stop";
    let stops_early = ["┌────────┐", "│S━o━━━o │", "│██████┃ │", "│G━━━o━o │", "└────────┘", key];
    // Where a leg of three cells is cut is a tie, so only the number of stops is fixed.
    assert_eq!(drawn.replace('o', "━"), lines(&stops_early).replace('o', "━"));
    assert_eq!(drawn.matches('o').count(), lines(&stops_early).matches('o').count());
}

#[test]
fn a_small_field_shows_every_number() {
    let snake = Solved::new(Family::Snake, 3, 3, 2);
    let field = snake.plain().with_field(&snake.field).to_text(Terminal::new(80, 24));
    let expected = ["┌─────────┐", "│ S  1  1 │", "│██████ 2 │", "│G3  3  2 │", "└─────────┘"];
    assert!(field.starts_with(&lines(&expected)), "{field}");

    let both = snake.whole().to_text(Terminal::new(80, 24));
    let expected = [
        "┌───────────┐",
        "│ S━━━1━━(1)│",
        "│         ┃ │",
        "│███████  2 │",
        "│         ┃ │",
        "│G3━━━3━━(2)│",
        "└───────────┘",
    ];
    assert!(both.starts_with(&lines(&expected)), "{both}");
}

#[test]
fn text_fits_the_terminal_at_every_shape() {
    for solved in odd_shapes() {
        for (columns, lines) in [(40, 10), (80, 24), (211, 57)] {
            for scene in [solved.whole(), solved.whole().with_route(None), solved.plain()] {
                let text = scene.to_text(Terminal::new(columns, lines));
                assert!(text.lines().count() <= lines, "{text}");
                assert!(text.lines().all(|line| line.chars().count() <= columns), "{text}");
                assert!(text.lines().nth(1).unwrap().contains('S'), "{text}");
            }
        }
    }
}

#[test]
fn a_boundless_terminal_scales_nothing() {
    let solved = Solved::new(Family::Rooms, 30, 90, 3);
    let on = |side| solved.whole().to_text(Terminal::new(side, side));
    assert_eq!(on(usize::MAX), on(10_000));
}

#[test]
fn a_thin_wall_survives_scaling() {
    let grid = Grid::from_fn(400, 400, |cell| cell.row != 200).unwrap();
    let text = Scene::new(&grid).to_text(Terminal::new(80, 24));
    assert_eq!(text.lines().filter(|line| line.contains("░░░░")).count(), 1, "{text}");
}

#[test]
fn a_scaled_route_has_a_stop_only_where_it_ends_short_of_a_goal() {
    let maze = Solved::new(Family::Maze, 301, 301, 3);
    let stops = |scene: Scene| {
        let text = scene.to_text(Terminal::new(80, 24));
        text.lines().filter(|line| line.starts_with('│')).collect::<String>().matches('o').count()
    };
    let without_goal = Query::starting_at(maze.query.starts()[0]);
    assert_eq!([stops(maze.whole()), stops(maze.whole().with_query(&without_goal))], [0, 1]);
}

#[test]
fn a_wide_margin_of_walls_is_cropped_but_never_an_end() {
    let room = |cell: Cell| (300..302).contains(&cell.row) && (100..103).contains(&cell.col);
    let grid = Grid::from_fn(400, 400, room).unwrap();
    let query = Query::starting_at(Cell::new(300, 100));
    let field = Solver::new().field(&grid, &query).unwrap();
    let scene = Scene::new(&grid).with_query(&query).with_field(&field);
    let text = scene.to_text(Terminal::new(80, 24));
    let expected = ["│███████████████│", "│███ S  1  1 ███│", "│███ 1  2  2 ███│"];
    assert!(text.contains(&lines(&expected)) && text.contains("cropped"), "{text}");
    assert_eq!(scene.to_svg().matches(">2</text>").count(), 2);

    let in_the_margin = query.clone().with_goals([Cell::new(0, 0)]);
    let text = scene.with_query(&in_the_margin).to_text(Terminal::new(40, 10));
    assert!(text.contains("│G") && text.lines().count() <= 10, "{text}");
}

#[test]
fn colour_adds_nothing_but_colour() {
    let rooms = Solved::new(Family::Rooms, 9, 9, 3);
    let terminal = Terminal::new(80, 24);
    let coloured = rooms.whole().to_text(terminal.with_colour(true));
    let mut pieces = coloured.split('\x1b');
    let mut stripped = pieces.next().unwrap().to_owned();
    stripped.extend(pieces.map(|piece| piece.split_once('m').unwrap().1));
    assert_ne!(stripped, coloured);
    assert_eq!(stripped, rooms.whole().to_text(terminal));
}

#[test]
fn an_svg_is_well_formed_and_compact_at_every_shape() {
    for solved in odd_shapes() {
        let svg = solved.whole().to_svg();
        let document = roxmltree::Document::parse(&svg).unwrap();
        assert!(document.descendants().filter(|node| node.is_element()).count() < 500);
        for side in ["width", "height"] {
            let pixels: u32 = document.root_element().attribute(side).unwrap().parse().unwrap();
            assert!((80..1400).contains(&pixels), "{side} {pixels}");
        }
    }
}

#[test]
fn a_title_stays_text() {
    let grid = Grid::new(2, 2).unwrap();
    let svg = Scene::new(&grid).with_title("</title><a href='x'>&amp; ]]> 图\u{1b}\0").to_svg();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let title = document.descendants().find(|node| node.has_tag_name("title")).unwrap();
    assert_eq!(title.text(), Some("</title><a href='x'>&amp; ]]> 图\u{fffd}\u{fffd}"));
}

#[test]
fn what_lies_off_the_grid_is_left_out() {
    let (large, small) = (Solved::new(Family::Open, 30, 30, 2), Grid::new(2, 2).unwrap());
    let far = Query::starting_at(Cell::new(usize::MAX, 7));
    let scene = Scene::new(&small).with_query(&far).with_route(large.route.as_ref());
    assert_eq!(scene.to_svg(), Scene::new(&small).to_svg());
    assert!(scene.with_field(&large.field).to_text(Terminal::new(0, 0)).contains("│  1   2 │"));
}

/// Dark pixels are walls to the image reader, so a picture of a bare grid reads back as that grid.
#[cfg(feature = "image")]
#[test]
fn a_png_puts_every_wall_in_its_place() {
    let grid = Solved::new(Family::Random, 7, 700, 1).grid;
    let mut png = Vec::new();
    Scene::new(&grid).with_title("图\0").write_png(&mut png).unwrap();
    let pixels = dashgrid::format::Map::read(&png[..]).unwrap().grid;

    let margin = (pixels.cols() - grid.cols()) / 2;
    let height = (pixels.rows() - 2 * margin) / grid.rows();
    let seen = Grid::from_fn(7, 700, |Cell { row, col }| {
        pixels.is_open(Cell::new(margin + row * height, margin + col))
    });
    assert_eq!(seen.unwrap(), grid);
}

#[cfg(feature = "image")]
#[test]
fn a_png_is_the_size_of_its_svg() {
    for (rows, cols) in [(1, 1), (3, 5), (1, 5000), (5000, 1), (12, 300)] {
        let maze = Solved::new(Family::Maze, rows, cols, 2);
        let mut png = Vec::new();
        maze.whole().write_png(&mut png).unwrap();
        let pixels = dashgrid::format::Map::read(&png[..]).unwrap().grid;
        let size = format!(r#"width="{}" height="{}" viewBox"#, pixels.cols(), pixels.rows());
        assert!(maze.whole().to_svg().contains(&size));
    }
}

/// A diagonal across open ground, from the top left, for a robot on cells of 5 cm.
struct Trip {
    grid: Grid,
    query: Query,
    route: Route,
    field: CostField,
}

impl Trip {
    fn new(rows: usize, cols: usize, movement: Movement) -> Self {
        let (grid, far) = (Grid::new(rows, cols).unwrap(), rows.min(cols) - 1);
        let query = Query::between(Cell::new(0, 0), Cell::new(far, far))
            .with_movement(movement.with_diagonals(Diagonals::Clear));
        let route = Solver::new().route(&grid, &query).unwrap().into_found().unwrap();
        let field = Solver::new().cost_field(&grid, &query).unwrap();
        Self { grid, query, route, field }
    }

    fn scene(&self) -> Scene<'_> {
        Scene::new(&self.grid).with_query(&self.query).with_route(&self.route)
    }

    fn in_metres(&self) -> Scene<'_> {
        let frame = Frame::new(0.05, [0.0; 2], 0.0).unwrap();
        self.scene().with_field(&self.field).with_frame(frame)
    }
}

fn shortest() -> Movement {
    Movement::new().with_turn_cost(TurnCost::ZERO)
}

#[track_caller]
fn assert_shows(scene: Scene, lines: &[&str]) {
    let text = scene.to_text(Terminal::new(80, 24));
    assert_eq!(Vec::from_iter(text.lines().skip(1).take(lines.len())), lines, "\n{text}");
}

#[test]
fn text_shows_diagonals_headings_and_the_body() {
    let trip = Trip::new(3, 4, shortest().with_facing([Direction::Up]));
    let scene = trip.scene().with_body(Body::new(1, 2).unwrap());
    let key = "S start ↑   G goal   █ wall   + body   o stop";
    assert_shows(scene, &["│S↑++· · │", "│· ╲ · · │", "│· · G+++│", "└────────┘", key]);
}

#[test]
fn a_scaled_diagonal_is_no_staircase() {
    let text = Trip::new(200, 200, shortest()).scene().to_text(Terminal::new(80, 24));
    assert!(text.matches('╲').count() >= 17 && !text.contains(['━', '┃', '┓', '┗']), "\n{text}");
}

#[test]
fn text_shows_costs() {
    let trip = Trip::new(2, 2, shortest());
    let scene = trip.scene().with_field(&trip.field);
    assert_shows(scene, &["│   S     1 │", "│     ╲     │", "│   1  G1.4 │"]);
    assert!(trip.in_metres().to_text(Terminal::new(80, 24)).contains("G0.07"));
}

#[test]
fn the_longest_key_fits_the_smallest_terminal() {
    let robot = Movement::new().with_turn_cost(TurnCost::new(1e6).unwrap());
    let robot = robot.with_facing(Direction::CLOCKWISE).with_arrive(Direction::CLOCKWISE);
    for (rows, cols) in [(1, 1), (2, 3), (4, 4), (3, 3000), (3000, 3), (130, 90)] {
        let mut trip = Trip::new(rows, cols, robot);
        let (start, line) = (Cell::new(0, 0), [trip.route.start(), trip.route.end()]);
        trip.query = trip.query.with_via([start]);
        trip.grid.set_weight(start, Grid::MIN_WEIGHT).unwrap();
        trip.grid.set_weight(line[1], Grid::MAX_WEIGHT).unwrap();
        trip.grid.set_exits(start, [Direction::Up]).unwrap();
        let scene = trip.in_metres().with_body(Body::new(usize::MAX, 2).unwrap());
        for scene in [scene.with_smooth(&line), scene.with_route(None)] {
            let text = scene.to_text(Terminal::new(40, 10));
            let fits = text.lines().all(|line| line.chars().count() <= 40);
            assert!(fits && text.lines().count() <= 10 && text.ends_with(" m\n"), "\n{text}");
            roxmltree::Document::parse(&scene.to_svg()).unwrap();
        }
    }
}

#[test]
fn a_scale_bar_is_true_to_the_cells() {
    // A cell is 64 pixels, or 2 characters.
    let trip = Trip::new(20, 20, shortest());
    let svg = trip.in_metres().to_svg();
    assert!(svg.contains(">0.1 m<") && svg.contains(r#"d="M579 1349V1355H707V1349""#), "{svg}");
    let text = trip.in_metres().to_text(Terminal::new(80, 30));
    assert!(text.ends_with(&format!("├{}┤ 0.5 m\n", "─".repeat(19))), "{text}");
}

#[test]
fn an_svg_has_diagonals_arrows_and_the_body() {
    let svg = |movement, body| Trip::new(3, 3, movement).scene().with_body(body).to_svg();
    let plain = svg(shortest(), Body::CELL);
    assert!(plain.contains(r#"d="M52 52L180 180""#), "{plain}");
    let body = svg(shortest(), Body::new(2, 1).unwrap());
    assert!(body.contains(r#"<rect x="20" y="20" width="64" height="128""#), "{body}");
    // The tip is straight above the start's centre.
    let headed = svg(shortest().with_facing([Direction::Up]), Body::CELL);
    assert!(headed.contains("L52 21.2L") && !plain.contains("L52 21.2L"), "{headed}");
}

#[test]
fn many_starts_make_a_small_picture_that_still_shows_the_goal() {
    let starts = (0..699).flat_map(|row| (0..700).map(move |col| Cell::new(row, col)));
    let query = Query::new().with_starts(starts).with_goals([Cell::new(699, 699)]);
    let svg = Scene::new(&Grid::new(700, 700).unwrap()).with_query(&query).to_svg();
    assert!(svg.len() < 50_000 && svg.ends_with(">G</text>\n</svg>\n"), "{} bytes", svg.len());
}

#[cfg(feature = "image")]
mod png_pixels {
    use std::collections::{BTreeMap, BTreeSet};

    use super::*;

    /// The brightness of the pixel at x, y.
    fn brightness(scene: Scene) -> impl Fn(usize, usize) -> u32 + use<> {
        let mut file = Vec::new();
        scene.write_png(&mut file).unwrap();
        let mut reader = png::Decoder::new(std::io::Cursor::new(file)).read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        let width = reader.next_frame(&mut pixels).unwrap().line_size;
        move |x, y| {
            pixels[y * width + 3 * x..][..3].iter().map(|&part| u32::from(part)).sum::<u32>() / 3
        }
    }

    /// The SVG says where each character belongs.
    #[test]
    fn every_character_is_inked() {
        let steps = Trip::new(2, 12, Movement::new().with_run_limit(RunLimit::ONE));
        let mut least_contrast = BTreeMap::new();
        let mut heavy = Trip::new(2, 2, shortest());
        heavy.grid.set_weight(Cell::new(0, 1), 2.0).unwrap();
        for trip in [steps, heavy] {
            let scene = trip.in_metres().with_route(None);
            let (svg, pixel) = (scene.to_svg(), brightness(scene));
            let document = roxmltree::Document::parse(&svg).unwrap();
            for label in document.descendants().filter(|node| node.has_tag_name("text")) {
                let number = |name| label.attribute(name).unwrap().parse::<f32>().unwrap();
                let (text, size, base) = (label.text().unwrap(), number("font-size"), number("y"));
                for (nth, character) in text.chars().enumerate().filter(|&(_, c)| c != ' ') {
                    let x =
                        number("x") + (nth as f32 + 0.5 - text.len() as f32 / 2.0) * 0.62 * size;
                    let across = (x - 0.2 * size) as usize..=(x + 0.2 * size) as usize;
                    let down = (base - 0.7 * size) as usize..=base as usize;
                    let places = down.flat_map(|y| across.clone().map(move |x| (x, y)));
                    let shades = BTreeSet::from_iter(places.map(|(x, y)| pixel(x, y)));
                    let contrast = shades.last().unwrap() - shades.first().unwrap();
                    let least = least_contrast.entry(character).or_insert(contrast);
                    *least = contrast.min(*least);
                }
            }
        }
        assert_eq!(String::from_iter(least_contrast.keys()), ".0123456789GSceghimostvw");
        assert!(least_contrast.values().all(|&contrast| contrast > 60), "{least_contrast:?}");
    }

    #[test]
    fn a_diagonal_is_unbroken_and_thin() {
        let trip = Trip::new(1000, 1000, shortest());
        let pixel = brightness(trip.scene());
        assert!(
            (50..990).all(|n| pixel(n, n) < 128 && pixel(n + 4, n) > 200 && pixel(n, n + 4) > 200)
        );
    }
}

#[test]
fn each_of_several_routes_has_its_colour() {
    let grid = Grid::new(3, 3).unwrap();
    let routes = [0, 2].map(|row| {
        Route::from_corners([Cell::new(row, 0), Cell::new(row, 2)], Movement::new()).unwrap()
    });
    let scene = Scene::new(&grid).with_routes(&routes);
    assert_shows(scene, &["│o━━━o │", "│· · · │", "│o━━━o │"]);
    let svg = scene.to_svg();
    let colour_of = |path| {
        let line = svg.lines().rfind(|line| line.contains(path)).unwrap();
        line.split('"').nth(1).unwrap()
    };
    assert_ne!(colour_of(r#"d="M52 52H180""#), colour_of(r#"d="M52 180H180""#));
}

#[test]
fn a_smooth_line_runs_at_any_angle() {
    let (grid, line) = (Grid::new(2, 5).unwrap(), [Cell::new(0, 0), Cell::new(1, 4)]);
    let scene = Scene::new(&grid).with_smooth(&line);
    assert_shows(
        scene,
        &["│* * · · · │", "│· · * * * │", "└──────────┘", "█ wall   * smooth line"],
    );
    assert!(scene.to_svg().contains(r#"d="M52 52L308 116""#));
}

#[test]
fn flow_arrows_show_where_they_fit() {
    let arrows = |rows: usize, cols: usize| {
        let (grid, flow) =
            (Grid::new(rows, cols).unwrap(), vec![Some(Direction::Left); rows * cols]);
        let (bare, terminal) = (Scene::new(&grid), Terminal::new(80, 24));
        let scene = bare.with_flow(&flow);
        (scene.to_text(terminal).matches('←').count(), scene.to_svg() != bare.to_svg())
    };
    assert_eq!(
        [arrows(2, 3), arrows(100, 100), arrows(200, 200)],
        [(6, true), (0, true), (0, false)]
    );
}

#[test]
fn costs_may_be_negative() {
    let grid = Grid::new(1, 4).unwrap();
    let costs = FieldRef::of_numbers(&[-2.5, -0.01, f64::INFINITY, 1.0], Rule::LeastCost);
    let scene = Scene::new(&grid).with_field(costs);
    assert_shows(scene, &["│ -2.5     0     ·     1 │"]);
    assert_eq!(scene.to_svg().matches(">-2.5<").count(), 2, "in its cell, and in the key");
}

/// Mud of weight 8 and sand of weight 2 on the way, a one-way cell beside it, and a via point.
fn terrain() -> (Grid, Query) {
    let weights = [1.0, 8.0, 2.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0];
    let mut grid = Grid::from_weights(2, 5, weights).unwrap();
    grid.set_exits(Cell::new(1, 4), [Direction::Up]).unwrap();
    (grid, Query::between(Cell::new(0, 0), Cell::new(0, 3)).with_via([Cell::new(1, 1)]))
}

#[test]
fn weights_lie_under_the_route_and_have_a_key() {
    let (grid, query) = terrain();
    let route = Solver::new().route(&grid, &query).unwrap().into_found().unwrap();
    let field = Solver::new().cost_field(&grid, &Query::starting_at(route.start())).unwrap();
    let scene = Scene::new(&grid).with_query(&query).with_field(&field).with_route(&route);
    assert_shows(scene, &["│S j d G · │", "│o━V━━━o ▴ │"]);
    assert!(scene.to_text(Terminal::new(80, 24)).contains("a-j weight 1 to 8"));

    let svg = scene.to_svg();
    let (mud, heat) = (r##""#ad7848" stroke-width="64""##, "#fff3a8");
    let mud = svg.lines().position(|line| line.contains(mud) && line.contains("M84 52h64\""));
    assert!(mud.is_some() && mud < svg.lines().position(|line| line.contains("#dd3820")), "{svg}");
    assert!(svg.contains(">weight 1<") && !svg.contains(heat), "{svg}");
    let field_alone = scene.with_route(None).to_svg();
    assert!(field_alone.contains(">weight 1<") && field_alone.contains(heat), "{field_alone}");
}

#[test]
fn an_svg_has_exits_via_points_and_hard_headings() {
    let (grid, query) = terrain();
    let query = query.with_movement(Movement::new().with_leave([Direction::Up]));
    let svg = Scene::new(&grid).with_query(&query).to_svg();
    // The tips above the one-way cell and the start, and the via point's number.
    for part in ["L308 87.8L", "L52 21.2L", r#"<text x="116" y="124.6""#] {
        assert!(svg.contains(part), "{part} in {svg}");
    }
}

#[test]
fn light_costs_keep_their_digits() {
    let grid = Grid::from_weights(1, 3, [0.001; 3]).unwrap();
    let field = Solver::new().cost_field(&grid, &Query::starting_at(Cell::new(0, 0))).unwrap();
    assert_shows(Scene::new(&grid).with_field(&field), &["│     0  0.001  0.002 │"]);
}
