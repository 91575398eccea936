//! Choosing tiles from neighbours.

use foothold_core::autotile::{
    DOWN, LEFT, Lookup, Piece, RIGHT, SIDES, UP, neighbours_of, without_loose_corners,
};
use foothold_core::{Cell, Level, Tile};

fn piece(tile: char, joins: u8, weight: f64) -> Piece<char> {
    Piece { tile, joins, weight }
}

#[test]
fn a_full_terrain_has_47_patterns() {
    assert_eq!((0..=255).filter(|bits| without_loose_corners(*bits) == *bits).count(), 47);
}

#[test]
fn ground_goes_on_past_the_sides_and_the_bottom() {
    let grid = Level::from_text("S..G\n##.#\n##.#").unwrap().grid;
    assert_eq!(neighbours_of(&grid, Cell::new(0, 2), Tile::Solid), 0xff);
    assert_eq!(neighbours_of(&grid, Cell::new(1, 1), Tile::Solid) & SIDES, LEFT | DOWN);
}

#[test]
fn a_missing_pattern_gets_the_nearest_piece_with_the_right_top() {
    let lookup =
        Lookup::new(&[piece('t', LEFT | RIGHT | DOWN, 1.0), piece('f', SIDES, 1.0)], SIDES)
            .unwrap();
    let pick = |neighbours| lookup.pick(neighbours, 0, Cell::default());
    assert_eq!([pick(0), pick(LEFT | DOWN), pick(UP | DOWN), pick(0xff)], ['t', 't', 'f', 'f']);
}

#[test]
fn variants_follow_their_weights_and_the_seed() {
    let lookup =
        Lookup::new(&[piece('a', 0, 3.0), piece('b', 0, 1.0), piece('c', 0, 0.0)], SIDES).unwrap();
    let row = |seed| (0..4000).map(|x| lookup.pick(0, seed, Cell::new(x, 5))).collect::<String>();
    assert!((900..1100).contains(&row(1).matches('b').count()) && !row(1).contains('c'));
    assert!(row(1) == row(1) && row(1) != row(2));
    assert!(Lookup::new(&[piece('c', 0, 0.0)], SIDES).is_none());
}

#[test]
fn ground_is_guessed_from_how_edges_meet() {
    use foothold_core::autotile::guess::{Outline, Swatch, ground};
    let [earth, grass, stone] = [[0.5, 0.3, 0.1, 1.0], [0.1, 0.9, 0.1, 1.0], [0.9, 0.9, 0.9, 1.0]];
    let capped = std::array::from_fn(|step| if step < 2 { grass } else { earth });
    let tile =
        |edges| Swatch { outline: Outline::Full, is_one_way: false, is_mirrored: false, edges };
    let top = tile([[grass; 8], capped, [earth; 8], capped]);
    let right_wall = tile([[earth; 8], [stone; 8], [earth; 8], [earth; 8]]);
    let slope = Swatch { outline: Outline::Other, ..tile([[earth; 8]; 4]) };
    assert_eq!(
        ground(&[slope, top, right_wall, tile([[earth; 8]; 4])]),
        [(3, 0), (2, RIGHT), (1, UP)]
    );
}
