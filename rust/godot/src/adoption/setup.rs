//! Makes the three nodes that adopt a level.

use std::collections::HashSet;

use crate::background::own_generator;
use foothold_core::settings::limit_of;
use foothold_core::{GenerationConfig, Warning};
use godot::classes::object::ConnectFlags;
use godot::prelude::*;

use super::error::AdoptionError;
use super::findings::{Findings, start_marker};
use crate::applier::MapApplier;
use crate::applier::adopted_level::FootholdAdoptedLevel;
use crate::catalog::layer::holder_of;
use crate::catalog::{MapResourceCatalog, Slot};
use crate::config::FootholdStyle;
use crate::engine::{Advisory, self_and_ancestors, string_array, with_root};
use crate::generator::MapGenerator;
use crate::learning::kinds::Purpose;
use crate::learning::scripts::{exports_of, source_of};
use crate::resources::JumpProfile;
use crate::units::cell_vector;

/// So many maps are made to see that there are any, and which warnings come with them.
const TRIED_SEEDS: i64 = 12;
const DIFFICULTY_PER_LEVEL: f64 = 0.05;
const FIRST_DIFFICULTY: f64 = 0.35;
const SLOPE_DENSITY: f64 = 0.6;

/// The nodes that adopt a level. They are freed with this value, unless they have been added to a
/// scene.
pub struct Setup {
    pub adopted: Gd<FootholdAdoptedLevel>,
    pub applier: Gd<MapApplier>,
    pub generator: Gd<MapGenerator>,
    /// Among the level's children, where the map is drawn over the tile layers.
    pub applier_index: i32,
    pub warnings: Vec<Box<dyn Advisory>>,
    pub is_added: bool,
}

impl Drop for Setup {
    fn drop(&mut self) {
        if !self.is_added {
            self.nodes().into_iter().for_each(Gd::free);
        }
    }
}

impl Setup {
    pub fn of(findings: &Findings) -> Result<Self, AdoptionError> {
        if !findings.uses_theme.contains(&true) {
            return Err(AdoptionError::NoGround);
        }
        let level = findings.level();
        let child_holding = |node: Gd<Node>| {
            self_and_ancestors(&node).find(|node| node.get_parent().as_ref() == Some(level))
        };
        let layers =
            findings.scan().layers.iter().filter_map(|layer| child_holding(layer.clone().upcast()));
        let mut setup = Self {
            adopted: adopted_level(findings),
            applier: MapApplier::new_alloc(),
            generator: MapGenerator::new_alloc(),
            applier_index: layers.map(|child| child.get_index() + 1).max().unwrap_or(0),
            warnings: Vec::new(),
            is_added: false,
        };
        for (mut node, name) in
            setup.nodes().into_iter().zip(["AdoptedLevel", "MapApplier", "MapGenerator"])
        {
            node.set_name(name);
        }
        let camera =
            findings.camera.clone().filter(|camera| !findings.player.is_ancestor_of(camera));
        let of_applier = vdict! {
            "catalog" => &catalog(findings).to_variant(),
            "adopted_level" => &setup.adopted.to_variant(),
            "player_node" => &findings.player.to_variant(),
            "camera_node" => &camera.to_variant(),
            "start_marker" => &start_marker(level).to_variant(),
            "goal_node" => &findings.goal_node().to_variant(),
            "kill_zone" => &findings.kill_zone().to_variant(),
        };
        let of_generator = vdict! {
            "applier" => &setup.applier.to_variant(),
            "jump_profile" => &JumpProfile::from_core(&findings.profile).to_variant(),
            "generate_on_ready" => true,
            "keep_run" => true,
            "reload_for_next_level" => true,
            "difficulty_per_level" => DIFFICULTY_PER_LEVEL,
        };
        for (name, value) in of_applier.iter_shared() {
            setup.applier.set(&name.to_string(), &value);
        }
        for (name, value) in of_generator.iter_shared() {
            setup.generator.set(&name.to_string(), &value);
        }
        let settings = settings(findings)?;
        let config = setup.generator.bind().get_config();
        if let Some(mut config) = config {
            for (name, value) in settings.iter_shared() {
                config.set(&name.to_string(), &value);
            }
        }
        setup.switch_slopes_on()?;
        setup.adopted.connect_flags(
            "won",
            &setup.generator.callable("next_level"),
            ConnectFlags::PERSIST,
        );
        setup.accept_warnings()?;
        Ok(setup)
    }

    /// In the order in which they are added. The generator comes last, so that the whole level has
    /// entered the tree before it.
    pub fn nodes(&self) -> [Gd<Node>; 3] {
        [
            self.adopted.clone().upcast(),
            self.applier.clone().upcast(),
            self.generator.clone().upcast(),
        ]
    }

    pub fn add_to(&mut self, level: &Gd<Node>) {
        for mut node in self.nodes() {
            level.clone().add_child_ex(&node).force_readable_name(true).done();
            node.set_owner(level);
        }
        level.clone().move_child(&self.applier, self.applier_index);
        self.is_added = true;
    }

    /// Maps get slopes if the level has ramps that the character walks up.
    fn switch_slopes_on(&mut self) -> Result<(), AdoptionError> {
        let Some(mut config) = self.generator.bind().get_config() else { return Ok(()) };
        config.set("slope_density", &SLOPE_DENSITY.to_variant());
        let map = self.generator.bind().request(0).generate_now(0)?;
        let lacks_ramps = |warning: &Warning| {
            matches!(
                warning,
                Warning::NoRampTiles | Warning::RampsTooSteep { .. } | Warning::RampsUnproven
            )
        };
        if map.typed_warnings().iter().any(lacks_ramps) {
            config.set("slope_density", &0.0.to_variant());
        }
        Ok(())
    }

    /// Gathers the warnings that maps will come with, and marks them as accepted. The user sees
    /// them before accepting the setup.
    fn accept_warnings(&mut self) -> Result<(), AdoptionError> {
        let request = self.generator.bind().request(0);
        let mut map_ids = PackedStringArray::new();
        for seed in 0..TRIED_SEEDS {
            for warning in request.generate_now(seed)?.typed_warnings().iter().cloned() {
                if !warning.is_accepted(&map_ids) {
                    map_ids.push(&warning.id());
                    self.warnings.push(Box::new(warning));
                }
            }
        }
        self.generator.bind_mut().accepted_warnings = map_ids;
        let of_catalog = self.applier.bind().asset_set(None)?.warnings.clone();
        self.applier.bind_mut().accepted_warnings =
            string_array(of_catalog.iter().map(Advisory::id));
        for warning in of_catalog {
            self.warnings.push(Box::new(warning));
        }
        Ok(())
    }
}

fn catalog(findings: &Findings) -> Gd<MapResourceCatalog> {
    let catalog = findings.analysis.catalog();
    let grounds = catalog.bind().entries_of(Slot::Ground);
    for (mut ground, _) in
        grounds.into_iter().zip(&findings.uses_theme).filter(|(_, is_used)| !**is_used)
    {
        ground.bind_mut().weight = 0.0;
    }
    catalog
}

/// The config's values that differ from its defaults: the jump's ranges, the view, and the level's
/// style, or else as many things as it has.
fn settings(findings: &Findings) -> Result<VarDictionary, AdoptionError> {
    let view = findings.view_size().floor().to_vector2i();
    let within = |name: &str, tiles: i32| {
        limit_of(name).map_or(tiles, |limit| tiles.clamp(limit.min as i32, limit.max as i32))
    };
    let view = Vector2i::new(
        within("view_size_tiles.x", view.x).max(10),
        within("view_size_tiles.y", view.y).max(8),
    )
    .coord_min(Vector2i::splat(256));
    let plain = GenerationConfig {
        view_size_tiles: [view.x.into(), view.y.into()],
        ..GenerationConfig::default()
    };
    let fitted = own_generator().fit_config(&plain, &findings.profile)?;
    let floor: f64 = findings.analysis.learned.themes.iter().map(|theme| theme.surfaces[0]).sum();
    let count = |slots: &[Slot]| -> f64 {
        let kinds = findings
            .analysis
            .kinds
            .iter()
            .filter(|kind| slots.iter().any(|slot| kind.purpose == Purpose::Slot(*slot)));
        kinds.map(|kind| kind.members.len() as f64).sum()
    };
    let enemies = count(&[Slot::WalkingEnemy, Slot::FlyingEnemy]) / floor.max(1.0)
        * plain.min_spawn_spacing_tiles as f64;
    let prizes = findings.places_of(Slot::Collectible).len() as f64 / floor.max(1.0);
    let hundredths = |share: f64| (share * 100.0).round() / 100.0;
    let mut settings = vdict! {
        "view_size_tiles" => view,
        "difficulty" => FIRST_DIFFICULTY,
        "min_platform_gap_tiles" => fitted.min_platform_gap_tiles,
        "max_platform_gap_tiles" => fitted.max_platform_gap_tiles,
        "min_platform_height_tiles" => fitted.min_platform_height_tiles,
        "max_platform_height_tiles" => fitted.max_platform_height_tiles,
    };
    if let Some(Ok(learned)) = findings.style() {
        // A style has its own measure of enemies and collectibles.
        settings.set("custom_style", &FootholdStyle::from_core(&learned.style).to_variant());
    } else {
        settings.set("spawn_density", hundredths(enemies.clamp(0.2, 0.6)));
        settings.set("gimmick_density", hundredths((3.0 * prizes).clamp(0.3, 0.6)));
    }
    Ok(settings)
}

fn adopted_level(findings: &Findings) -> Gd<FootholdAdoptedLevel> {
    let level = findings.level();
    let scan = findings.scan();
    let path_to = |node: &Gd<Node>| {
        if node == level { "..".to_owned() } else { format!("../{}", level.get_path_to(node)) }
    };
    let paths_to = |nodes: &[Gd<Node>]| {
        nodes.iter().map(|node| NodePath::from(&path_to(node))).collect::<Array<NodePath>>()
    };
    let stays =
        [findings.goal_node(), findings.kill_zone()].map(|node| node.map(Gd::upcast::<Node>));
    let is_replaced = |purpose: &Purpose| !matches!(purpose, Purpose::Kept | Purpose::Background);
    let things =
        Purpose::ALL.into_iter().filter(is_replaced).flat_map(|purpose| findings.things(purpose));
    let things: Vec<Gd<Node>> = things
        .filter(|thing| thing.tile_scene.is_none())
        .map(|thing| thing.node.clone())
        .filter(|node| !stays.contains(&Some(node.clone())))
        .collect();
    let things = [things, scan.foregrounds.clone()].concat();
    let references = References::in_level(level, &things);
    let (hidden, mut replaced): (Vec<_>, Vec<_>) =
        things.into_iter().partition(|thing| references.reach(thing));
    let mut seen = HashSet::new();
    replaced.splice(
        0..0,
        scan.layers
            .iter()
            .map(|layer| holder_of(layer).upcast::<Node>())
            .filter(|holder| seen.insert(holder.instance_id())),
    );
    let mut pictures = scan.parallax_pictures.clone();
    pictures.extend(
        findings
            .things(Purpose::Background)
            .filter(|thing| thing.tile_scene.is_none())
            .map(|thing| thing.node.clone()),
    );
    let signal = findings.observed.as_ref().and_then(|observed| observed.win_signal.clone());
    let properties = findings
        .next_level_properties()
        .into_iter()
        .map(|(node, name)| format!("{}:{name}", path_to(&node)));

    let mut node = FootholdAdoptedLevel::new_alloc();
    let mut adopted = node.bind_mut();
    adopted.ground_layer = Some(holder_of(&scan.ground));
    adopted.start_cell = cell_vector(findings.analysis.learned.surveys[0].start);
    adopted.replaced_nodes = paths_to(&replaced);
    adopted.hidden_nodes = paths_to(&hidden);
    adopted.backgrounds = paths_to(&pictures);
    adopted.win_rule = findings.win_rule;
    adopted.win_signal = signal
        .map(|signal| if signal.starts_with('/') { signal } else { format!("../{signal}") })
        .unwrap_or_default()
        .as_str()
        .into();
    adopted.needs_all_collectibles = findings.needs_all_collectibles;
    if findings.needs_all_collectibles {
        adopted.collectible_count = findings.places_of(Slot::Collectible).len() as i32;
    }
    if findings.win_rule == FootholdAdoptedLevel::WIN_SCENE_CHANGE {
        let observed = findings.observed.clone().unwrap_or_default();
        adopted.win_scene = observed.win_scene.unwrap_or_default().as_str().into();
        adopted.win_timeout = observed.win_seconds.map_or(0.0, |seconds| seconds.ceil() + 1.0);
        adopted.next_level_properties = string_array(properties);
    }
    adopted.restarts_on_fall = findings.restarts_on_fall;
    adopted.moves_the_camera = findings.moves_the_camera;
    let [left, right, jump, down, up, dash, sprint] = &findings.actions;
    adopted.left_action = left.into();
    adopted.right_action = right.into();
    adopted.jump_action = jump.into();
    adopted.down_action = down.into();
    adopted.up_action = up.into();
    adopted.dash_action = dash.into();
    adopted.sprint_action = sprint.into();
    drop(adopted);
    node
}

/// How the nodes that stay in a level refer to others. A node that one of them expects must not be
/// freed.
struct References {
    names: HashSet<String>,
    nodes: Vec<Gd<Node>>,
}

impl References {
    fn in_level(level: &Gd<Node>, replaced: &[Gd<Node>]) -> Self {
        let replaced: HashSet<InstanceId> = replaced.iter().map(Gd::instance_id).collect();
        let mut references = Self { names: HashSet::new(), nodes: Vec::new() };
        for node in with_root::<Node>(level).iter().filter(|node| {
            !self_and_ancestors(node).any(|whole| replaced.contains(&whole.instance_id()))
        }) {
            let source =
                source_of(node).replace("get_node_or_null(", "$").replace("get_node(", "$");
            for rest in source.split(['$', '%']).skip(1) {
                let is_in_a_path =
                    |letter: char| letter.is_alphanumeric() || "_/.".contains(letter);
                let path = rest
                    .trim_start_matches(['^', '"', '\''])
                    .split(|letter| !is_in_a_path(letter))
                    .next();
                references.names.extend(
                    path.unwrap_or_default()
                        .split('/')
                        .filter_map(|name| name.split('.').next())
                        .map(str::to_owned),
                );
            }
            for value in
                exports_of(node).iter().map(|property| node.get(&property.at("name").to_string()))
            {
                let at_its_path = || {
                    node.get_node_or_null(
                        &value
                            .try_to::<NodePath>()
                            .ok()
                            .filter(|path| !path.is_empty() && !path.is_absolute())?,
                    )
                };
                references.nodes.extend(value.try_to::<Gd<Node>>().ok().or_else(at_its_path));
            }
        }
        references
    }

    fn reach(&self, thing: &Gd<Node>) -> bool {
        self.names.contains(&thing.get_name().to_string())
            || self.nodes.iter().any(|node| node == thing || thing.is_ancestor_of(node))
    }
}
