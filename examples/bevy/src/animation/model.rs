//! Loads a character from a glTF file.

use std::path::{Path, PathBuf};

use bevy::asset::{AssetPath, LoadState};
use bevy::prelude::*;
use clap::ValueEnum;

use super::{Clips, Role};

#[derive(clap::Args, Resource, Clone)]
pub struct Options {
    /// A .gltf or .glb character that stands on its origin and faces +Z. By default, a figure of boxes
    #[arg(value_parser = file)]
    pub model: Option<PathBuf>,
    /// Metres in one unit of the model
    #[arg(long, default_value_t = 1.0, value_parser = positive, requires = "model")]
    scale: f32,
    /// The speed that the feet of its walk match, in m/s
    #[arg(long, default_value_t = 1.4, value_parser = positive, requires = "model")]
    walk_speed: f32,
    /// The same for its run
    #[arg(long, default_value_t = 4.5, value_parser = positive, requires = "model")]
    run_speed: f32,
    /// Stretches the dodge's root motion to this many metres
    #[arg(long, value_parser = positive)]
    pub dodge_distance: Option<f32>,
    /// Names the clip for idle, walk, run, jump, fall, land or dodge. The others are found by their names
    #[arg(long = "clip", value_name = "ROLE=NAME", value_parser = casting, requires = "model")]
    clips: Vec<(Role, String)>,
}

fn file(text: &str) -> Result<PathBuf, String> {
    let path = Path::new(text).canonicalize().map_err(|error| error.to_string())?;
    let is_gltf = path.extension().is_some_and(|extension| extension == "gltf" || extension == "glb");
    if is_gltf { Ok(path) } else { Err("it must end in .gltf or .glb".to_owned()) }
}

fn positive(text: &str) -> Result<f32, &'static str> {
    text.parse()
        .ok()
        .filter(|value: &f32| *value > 0.0 && value.is_finite())
        .ok_or("it must be a number above 0")
}

fn casting(text: &str) -> Result<(Role, String), &'static str> {
    let (role, name) = text.split_once('=').ok_or("it must be such as dodge=Roll_Forward")?;
    let role = Role::from_str(role, true)
        .map_err(|_| "the role must be idle, walk, run, jump, fall, land or dodge")?;
    Ok((role, name.to_owned()))
}

impl Options {
    /// Makes the model's folder that of the assets, as its textures and buffers may be beside it.
    pub fn assets(&self) -> AssetPlugin {
        let folder = self.model.as_deref().and_then(Path::parent).unwrap_or(Path::new("."));
        AssetPlugin { file_path: folder.display().to_string(), ..default() }
    }

    fn cast(&self, gltf: &Gltf) -> Result<Clips, String> {
        if self.run_speed <= self.walk_speed {
            return Err(format!("--run-speed is {}, but must be above {}", self.run_speed, self.walk_speed));
        }
        let mut names: Vec<_> = gltf.named_animations.keys().map(AsRef::as_ref).collect();
        names.sort_unstable();
        if let Some((_, name)) = self.clips.iter().find(|(_, name)| !names.contains(&name.as_str())) {
            return Err(format!("it has no clip '{name}', but {names:?}"));
        }
        let named = |role| self.clips.iter().rfind(|given| given.0 == role).map(|given| given.1.as_str());
        let cast = Role::ALL.map(|role| named(role).or_else(|| role.pick(&names)));
        if cast[Role::Idle as usize].is_none() {
            return Err(format!(
                "it has no clip for standing among {names:?}: name one with --clip idle=NAME"
            ));
        }
        for (role, name) in Role::ALL.into_iter().zip(cast) {
            info!("{role:?}: {}", name.unwrap_or("no clip"));
        }
        let Self { walk_speed, run_speed, dodge_distance, .. } = *self;
        let handles = cast.map(|name| gltf.named_animations.get(name?).cloned());
        Ok(Clips { handles, walk_speed, run_speed, dodge_distance })
    }
}

/// On the entity that becomes the model.
#[derive(Component)]
pub struct Loading(Handle<Gltf>);

impl Loading {
    pub fn new(path: &Path, server: &AssetServer) -> Self {
        Self(server.load(AssetPath::from_path_buf(path.file_name().unwrap_or_default().into())))
    }
}

pub fn spawn_when_loaded(
    mut commands: Commands,
    model: Single<(Entity, &Loading, &mut Transform)>,
    (server, files): (Res<AssetServer>, Res<Assets<Gltf>>),
    options: Res<Options>,
    mut exit: MessageWriter<AppExit>,
) {
    let (entity, Loading(file), mut transform) = model.into_inner();
    let parts = match (files.get(file), server.load_state(file)) {
        (Some(gltf), _) => {
            let scene =
                gltf.default_scene.as_ref().or(gltf.scenes.first()).ok_or("it has no scene".to_owned());
            scene.and_then(|scene| Ok((WorldAssetRoot(scene.clone()), options.cast(gltf)?)))
        }
        (_, LoadState::Failed(error)) => Err(error.to_string()),
        _ => return,
    };
    commands.entity(entity).remove::<Loading>();
    match parts {
        Ok(parts) => {
            transform.scale = Vec3::splat(options.scale);
            commands.entity(entity).insert(parts);
        }
        Err(cause) => {
            error!("{}: {cause}", options.model.as_deref().unwrap_or(Path::new("")).display());
            exit.write(AppExit::error());
        }
    }
}
