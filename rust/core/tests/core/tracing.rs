//! Turning a hand-made level's shapes into cells.

use foothold_core::check::landing_from;
use foothold_core::check::tracing::{Shape, Shapes, Tracing};
use foothold_core::{Cell, Level, Material, Point, TileKind};
use proptest::prelude::*;

fn shape(material: Material, corners: &[[f64; 2]]) -> Shape {
    Shape::new(material, corners.iter().map(|[x, y]| Point::new(*x, *y)).collect())
}

fn slab(material: Material, [x, y, width, height]: [f64; 4]) -> Shape {
    shape(material, &[[x, y], [x + width, y], [x + width, y + height], [x, y + height]])
}

fn traced(list: &[Shape]) -> Tracing {
    let mut shapes = Shapes::default();
    list.iter().for_each(|shape| shapes.add(shape.clone()));
    Tracing::of(&shapes, &[]).unwrap()
}

/// Without the margin of air.
fn rows(list: &[Shape]) -> Vec<String> {
    let grid = traced(list).grid;
    let row = |y| (2..grid.width() - 2).map(|x| grid.kind_at(x, y).symbol()).collect();
    (2..grid.height()).map(row).collect()
}

#[test]
fn each_kind_of_tile_is_found_from_its_own_shapes() {
    for kind in TileKind::ALL.iter().filter(|kind| !kind.parts().is_empty()) {
        let shapes =
            kind.parts().iter().map(|part| Shape::new(part.material, part.corners.clone()));
        let list: Vec<Shape> =
            shapes.chain([slab(Material::Solid, [0.0, 1.0, 1.0, 1.0])]).collect();
        assert_eq!(rows(&list), [kind.symbol().to_string(), "#".into()]);
    }
}

#[test]
fn a_polygon_is_cut_into_ramps_though_its_corners_are_a_little_off() {
    let hill = [[0.002, 2.0], [2.0, -0.002], [3.001, 0.0], [6.998, 2.001]];
    assert_eq!(rows(&[shape(Material::Solid, &hill)]), ["./#Qq..", "/####Qq"]);
    let farther_off = shape(Material::Solid, &[[0.0, 1.0], [1.0, 0.01], [1.0, 1.0]]);
    assert_eq!(rows(&[farther_off]), ["?"]);
}

#[test]
fn shapes_that_overlap_fill_a_cell_only_if_they_leave_nothing_open() {
    let [left, right] = [0.0, 0.4].map(|x| slab(Material::Solid, [x, 0.0, 0.6, 1.0]));
    assert_eq!(rows(&[left.clone(), right]), ["#"]);
    assert_eq!(rows(&[left.clone(), left]), ["?"]);
}

#[test]
fn only_the_upper_sides_of_a_one_way_shape_count() {
    assert_eq!(rows(&[slab(Material::OneWay, [0.0, 0.0, 2.0, 2.0])]), ["==", ".."]);
    let grid = traced(&[shape(Material::OneWay, &[[0.0, 1.0], [1.0, 0.0], [1.0, 1.0]])]).grid;
    let [line] = grid.parts_at(2, 2) else { panic!("it has one part") };
    assert_eq!(line.corners, [Point::new(0.0, 1.0), Point::new(1.0, 0.0)]);
}

#[test]
fn small_spikes_keep_their_shape_unless_they_stand_for_their_cell() {
    let [small, large] =
        [0.3, 0.7].map(|tall| slab(Material::Hazard, [0.0, 1.0 - tall, 1.0, tall]));
    assert_eq!(rows(&[Shape { fills_cells: true, ..small.clone() }]), ["^"]);
    assert_eq!([rows(&[small]), rows(&[large])], [["?"], ["^"]]);
}

#[test]
fn the_grid_is_lowered_to_sunken_floors_only_where_that_helps() {
    let sunken = slab(Material::Solid, [0.0, 0.25, 4.0, 2.75]);
    assert_eq!(traced(std::slice::from_ref(&sunken)).origin.y, -1.75);
    let level = slab(Material::Solid, [6.0, 0.0, 9.0, 3.0]);
    assert_eq!(traced(&[sunken, level]).origin.y, -2.0);
}

#[test]
fn a_marker_falls_onto_ramps_and_thin_floors_and_past_walls_and_roofs() {
    let tracing = traced(&[
        slab(Material::Solid, [0.0, 8.0, 9.0, 1.0]),
        shape(Material::Solid, &[[0.0, 8.0], [1.0, 7.0], [1.0, 8.0]]),
        slab(Material::OneWay, [2.0, 4.5, 1.0, 0.2]),
        slab(Material::Solid, [3.95, 0.0, 1.05, 8.0]),
        slab(Material::Solid, [6.0, 0.0, 1.0, 1.3]),
        slab(Material::Ladder, [8.0, 0.0, 1.0, 8.0]),
    ]);
    let level = Level::new(tracing.grid.clone(), Cell::default(), Cell::default());
    let corner = Cell::new(2, 2);
    for (x, y) in [(0, 6), (2, 3), (3, 7), (6, 7), (8, 7)] {
        let landing = landing_from(&level, Cell::new(x, 1) + corner);
        assert_eq!(landing - corner, Cell::new(x, y));
        assert_eq!(landing_from(&level, landing), landing);
    }
}

#[test]
fn a_shape_at_no_finite_place_is_refused() {
    let mut shapes = Shapes::default();
    shapes.add(slab(Material::Solid, [f64::INFINITY, 0.0, 1.0, 1.0]));
    assert!(Tracing::of(&shapes, &[]).unwrap_err().to_string().contains("no finite place"));
}

/// How far a point is inside a convex outline. It is negative outside.
fn depth(corners: &[Point], at: Point) -> f64 {
    let sides = corners.iter().zip(corners.iter().cycle().skip(1)).map(|(from, to)| {
        let (along, away) = (*to - *from, at - *from);
        (along.x * away.y - along.y * away.x) / (along.x * along.x + along.y * along.y).sqrt()
    });
    let (least, most) = sides.fold((f64::MAX, f64::MIN), |(a, b), side| (a.min(side), b.max(side)));
    least.max(-most)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::with_cases(64) })]

    #[test]
    fn the_cells_are_solid_just_where_the_shapes_are(
        triangles in prop::collection::vec(prop::array::uniform3([0.0..6.0, 0.0..6.0]), 1..6),
    ) {
        let list: Vec<Shape> = triangles.iter().map(|corners| shape(Material::Solid, corners)).collect();
        let Tracing { grid, origin, .. } = traced(&list);
        for step in 0..60 * 60 {
            let at = Point::new(f64::from(step % 60) * 0.1 + 0.013, f64::from(step / 60) * 0.1 + 0.027);
            let inside = list.iter().map(|shape| depth(&shape.corners, at)).fold(f64::MIN, f64::max);
            let Point { x, y } = at - origin;
            let parts = grid.parts_at(x.floor() as i32, y.floor() as i32);
            let own = Point::new(x - x.floor(), y - y.floor());
            let is_solid = parts.iter().any(|part| depth(&part.corners, own) >= -1e-9);
            let is_in_the_grid = (0.0..f64::from(grid.width())).contains(&x);
            prop_assert!(inside.abs() < 0.01 || (is_solid && is_in_the_grid) == (inside > 0.0), "{at:?}");
        }
    }
}
