//! Where a character with certain settings can walk: rerecast makes the mesh, and landmass finds ways on it.

use std::collections::HashMap;
use std::sync::Arc;

use landmass::{
    Archipelago, ArchipelagoOptions, CoordinateSystem, FromAgentRadius, HeightNavigationMesh, HeightPolygon,
    Island, NavigationMesh, PathStep, PointSampleDistance3d, Transform, ValidNavigationMesh,
};
use rerecast::{AreaType, ConfigBuilder, DetailNavmesh, HeightfieldBuilder, PolygonNavmesh, TriMesh};
use surefoot::{Config, Vector};

use crate::Fallible;
use crate::level::Level;

/// The most columns of voxels that a level may have, which take about 1 GB.
const MOST_COLUMNS: f32 = 2e7;

/// Surefoot's vectors, with Y up.
pub struct YUp;

impl CoordinateSystem for YUp {
    type Coordinate = Vector;
    type SampleDistance = PointSampleDistance3d;

    const FLIP_POLYGONS: bool = false;

    fn to_landmass(v: &Vector) -> landmass::Vec3 {
        landmass::Vec3::new(v.x, -v.z, v.y)
    }

    fn from_landmass(v: &landmass::Vec3) -> Vector {
        Vector::new(v.x, v.z, -v.y)
    }
}

pub struct Navmesh {
    mesh: Arc<ValidNavigationMesh<YUp>>,
    config: Config,
    /// One with no agents, for questions.
    empty: Archipelago<YUp>,
    pub triangles: Vec<[Vector; 3]>,
}

impl Navmesh {
    pub fn new(level: &Level, config: &Config) -> Fallible<Self> {
        let (polygons, detail) = bake(level, config)?;
        if polygons.polygon_count() == 0 {
            return Err(
                "the level has no room to walk: is it in metres, with Y up and its floors facing up?".into(),
            );
        }
        let origin = Vector::from(polygons.aabb.min.to_array());
        let cell = Vector::new(polygons.cell_size, polygons.cell_height, polygons.cell_size);
        let place = |corner: [u16; 3]| origin + Vector::from(corner.map(f32::from)).component_mul(&cell);
        let heights: Vec<Vector> = detail.vertices.iter().map(|vertex| vertex.to_array().into()).collect();
        // Recast now and then leaves a polygon of no area, and landmass would refuse the whole mesh for it.
        let (outlines, parts): (Vec<Vec<usize>>, Vec<_>) = polygons
            .polygons()
            .map(|polygon| polygon.map(usize::from).collect::<Vec<_>>())
            .zip(&detail.meshes)
            .filter(|(outline, _)| {
                is_convex(outline.iter().map(|&corner| polygons.vertices[corner].to_array()))
            })
            .unzip();
        let triangles = parts.iter().flat_map(|part| {
            let own = &detail.triangles[part.base_triangle_index as usize..][..part.triangle_count as usize];
            own.iter().map(|triangle| {
                triangle.map(|index| heights[part.base_vertex_index as usize + usize::from(index)])
            })
        });
        let triangles = triangles.collect();
        let part = |part: &rerecast::SubMesh| {
            let rerecast::SubMesh { base_vertex_index, vertex_count, base_triangle_index, triangle_count } =
                *part;
            HeightPolygon { base_vertex_index, vertex_count, base_triangle_index, triangle_count }
        };
        let mesh = NavigationMesh {
            vertices: polygons.vertices.iter().map(|corner| place(corner.to_array())).collect(),
            polygon_type_indices: vec![0; outlines.len()],
            polygons: outlines,
            height_mesh: Some(HeightNavigationMesh {
                polygons: parts.into_iter().map(part).collect(),
                vertices: heights,
                triangles: detail.triangles,
            }),
        };
        let mesh = Arc::new(mesh.validate()?);
        Ok(Self { empty: archipelago(&mesh, config), mesh, config: *config, triangles })
    }

    /// A world for agents to steer in.
    pub fn archipelago(&self) -> Archipelago<YUp> {
        archipelago(&self.mesh, &self.config)
    }

    /// The length of the way between two places, if there is one.
    pub fn distance(&self, from: Vector, to: Vector) -> Option<f32> {
        let sample = |place| {
            self.empty.sample_point(place, &self.empty.archipelago_options.point_sample_distance).ok()
        };
        let path =
            self.empty.find_path(&sample(from)?, &sample(to)?, &HashMap::new(), Default::default()).ok()?;
        let corners = path
            .iter()
            .filter_map(|step| if let PathStep::Waypoint(place) = step { Some(place) } else { None });
        Some(corners.clone().zip(corners.skip(1)).map(|(a, b)| (a - b).norm()).sum())
    }
}

/// Whether a polygon with these corners, in cells, turns left at each of them as seen from above.
fn is_convex(corners: impl ExactSizeIterator<Item = [u16; 3]> + Clone) -> bool {
    let count = corners.len();
    let round: Vec<_> = corners.cycle().take(count + 2).map(|corner| corner.map(i64::from)).collect();
    round.array_windows().all(|[a, b, c]| (b[2] - a[2]) * (c[0] - b[0]) > (b[0] - a[0]) * (c[2] - b[2]))
}

fn archipelago(mesh: &Arc<ValidNavigationMesh<YUp>>, config: &Config) -> Archipelago<YUp> {
    let (radius, height) = (config.capsule.radius(), config.capsule.total_height());
    let mut options = ArchipelagoOptions::<YUp>::from_agent_radius(radius);
    // A body can be pushed right up to a wall, and the mesh only roughly follows stairs.
    let reach = &mut options.point_sample_distance;
    (reach.horizontal_distance, reach.distance_above, reach.distance_below) =
        (3.0 * radius, height / 2.0, height / 2.0);
    let mut archipelago = Archipelago::new(options);
    archipelago
        .add_island(Island::new(Transform { translation: Vector::zeros(), rotation: 0.0 }, mesh.clone()));
    archipelago.update(0.0);
    archipelago
}

/// Recast's steps, with the radius, height, step and slope of `config`.
fn bake(level: &Level, config: &Config) -> Fallible<(PolygonNavmesh, DetailNavmesh)> {
    let mut mesh = TriMesh {
        vertices: level.vertices.iter().map(|&vertex| <[f32; 3]>::from(vertex).into()).collect(),
        indices: level.triangles.iter().map(|&triangle| triangle.into()).collect(),
        area_types: vec![AreaType::NOT_WALKABLE; level.triangles.len()],
    };
    let aabb = mesh.compute_aabb().ok_or("the level is empty")?;
    let builder = ConfigBuilder {
        agent_radius: config.capsule.radius(),
        agent_height: config.capsule.total_height(),
        walkable_climb: config.resolved_step_height(),
        walkable_slope_angle: config.max_slope_degrees.to_radians(),
        // Heights are rounded to these cells, which must not make a step of what is too high for one.
        cell_height_fraction: 16.0,
        max_simplification_error: 1.0,
        detail_sample_max_error: 4.0,
        aabb,
        ..ConfigBuilder::default()
    };
    let (size, cell) = (aabb.max - aabb.min, builder.agent_radius / builder.cell_size_fraction);
    if !size.is_finite() || size.x * size.z > MOST_COLUMNS * cell * cell || size.max_element() > 1500.0 {
        let most = MOST_COLUMNS.sqrt() * cell;
        return Err(
            format!("the level measures {size:.0} m, but must be within about {most:.0} m square").into()
        );
    }
    let recast = builder.build();
    let (height, climb) = (recast.walkable_height, recast.walkable_climb);
    mesh.mark_walkable_triangles(recast.walkable_slope_angle);
    let mut field =
        HeightfieldBuilder { aabb, cell_size: recast.cell_size, cell_height: recast.cell_height }.build()?;
    field.populate_from_trimesh(mesh, height, climb)?;
    let mut field = field.into_compact(height, climb)?;
    field.erode_walkable_area(recast.walkable_radius);
    field.build_distance_field();
    field.build_regions(0, recast.min_region_area, recast.merge_region_area)?;
    let mut outlines =
        field.build_contours(recast.max_simplification_error, recast.max_edge_len, recast.contour_flags);
    // An outline can cross itself, and rerecast would refuse the whole mesh for it.
    let all = std::mem::take(&mut outlines.contours);
    let can_be_filled = |outline: &rerecast::Contour| {
        let alone = rerecast::ContourSet { contours: vec![outline.clone()], ..outlines.clone() };
        alone.into_polygon_mesh(recast.max_vertices_per_polygon).is_ok()
    };
    let (good, bad): (Vec<_>, Vec<_>) = all.into_iter().partition(can_be_filled);
    if !bad.is_empty() {
        println!(
            "{} of {} regions have no navmesh: their outlines cross themselves",
            bad.len(),
            good.len() + bad.len()
        );
    }
    outlines.contours = good;
    let polygons = outlines.into_polygon_mesh(recast.max_vertices_per_polygon)?;
    let detail =
        DetailNavmesh::new(&polygons, &field, recast.detail_sample_dist, recast.detail_sample_max_error)?;
    Ok((polygons, detail))
}

#[test]
fn polygons_that_are_flat_dented_or_face_down_are_left_out() {
    let is_kept = |corners: &[[u16; 2]]| is_convex(corners.iter().map(|&[x, z]| [x, 7, z]));
    assert!(is_kept(&[[0, 0], [0, 9], [9, 9], [9, 0]]));
    assert!(!is_kept(&[[0, 0], [9, 0], [9, 9], [0, 9]]));
    assert!(!is_kept(&[[4, 1], [4, 9], [4, 6]]));
    assert!(!is_kept(&[[0, 0], [0, 9], [2, 2], [9, 0]]));
}
