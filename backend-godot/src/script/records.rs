//! The structs that scripts get as objects.

use godot::prelude::*;
use surefoot_boundary::{Now, State};
use surefoot_core::{CharacterContact, Controls, Hit, Input, Intent, Modifiers, Pose};

use super::register::Class;
use super::value::{Record, Value, dictionary};

/// Gives a class with `read` and `write` the methods behind its properties. GDScript takes a property's type from its getter.
macro_rules! accessors {
    ($class:ident { $($own:tt)* }) => {
        #[godot_api]
        impl $class {
            #[func(rename = _get_variant)]
            fn get_variant(&self, place: u32) -> Variant {
                self.read(place as usize)
            }

            #[func(rename = _get_bool)]
            fn get_bool(&self, place: u32) -> bool {
                self.read(place as usize).booleanize()
            }

            #[func(rename = _get_int)]
            fn get_int(&self, place: u32) -> i64 {
                self.read(place as usize).try_to().unwrap_or_default()
            }

            #[func(rename = _get_float)]
            fn get_float(&self, place: u32) -> f64 {
                self.read(place as usize).try_to().unwrap_or_default()
            }

            #[func(rename = _get_vector)]
            fn get_vector(&self, place: u32) -> Vector3 {
                self.read(place as usize).try_to().unwrap_or_default()
            }

            #[func(rename = _get_node)]
            fn get_body(&self, place: u32) -> Option<Gd<Node3D>> {
                self.read(place as usize).try_to().ok()
            }

            #[func(rename = _set_variant)]
            fn set_variant(&mut self, place: u32, value: Variant) {
                if let Err(error) = self.write(place as usize, &value) {
                    godot_error!("{}: {error}", stringify!($class));
                }
            }

            $($own)*
        }
    };
}

pub(super) use accessors;

macro_rules! records {
    ($($(#[$doc:meta])* $class:ident($type:ty))*) => {
        $(
            $(#[$doc])*
            #[derive(GodotClass)]
            #[class(no_init)]
            pub struct $class {
                pub value: $type,
            }

            impl $class {
                pub fn of(value: $type) -> Gd<Self> {
                    Gd::from_object(Self { value })
                }

                fn read(&self, place: usize) -> Variant {
                    self.value.get(place)
                }

                fn write(&mut self, place: usize, value: &Variant) -> crate::Outcome {
                    self.value.set(place, value)
                }
            }

            accessors!($class {});
        )*

        pub fn classes() -> Vec<Class> {
            vec![$(Class::of_record::<$class, $type>(),)* Class::of_record::<SurefootInput, Input>()]
        }
    };
}

records! {
    /// What a character is doing, as of its latest tick.
    SurefootState(State)
    /// Where to draw a character.
    SurefootPose(Pose)
    /// Something that a character touches.
    SurefootContact(CharacterContact)
    /// The first thing that a move's ray or sweep meets.
    SurefootHit(Hit)
    /// A character at the start of a tick, as a move sees it.
    SurefootSituation(Now)
    /// What a character means to do in this tick. It arrives as what would happen without the move.
    SurefootIntent(Intent)
    /// What moves change about a character for one tick, active or not.
    SurefootModifiers(Modifiers)
}

/// What a character is asked to do.
///
/// Each property holds until you change it. Set buttons as they are held: a tap between two ticks reaches the next one, once.
#[derive(GodotClass)]
#[class(init, tool)]
pub struct SurefootInput {
    pub value: Input,
    controls: Controls,
    /// What your own moves are told.
    #[var]
    pub custom: VarDictionary,
}

impl SurefootInput {
    pub fn of(value: Input, custom: &VarDictionary) -> Gd<Self> {
        let mut input = Self { value, controls: Controls::new(), custom: custom.duplicate_deep() };
        input.controls.set(value);
        Gd::from_object(input)
    }

    /// The input for the next tick.
    pub fn take(&mut self) -> Input {
        self.controls.take()
    }

    fn read(&self, place: usize) -> Variant {
        self.value.get(place)
    }

    fn write(&mut self, place: usize, value: &Variant) -> crate::Outcome {
        let mut new = self.value;
        new.set(place, value)?;
        new.validate()?;
        self.value = new;
        self.controls.set(new);
        Ok(())
    }
}

accessors!(SurefootInput {
    /// All that differs from no input, to send to a peer or to store.
    #[func]
    fn to_dictionary(&self) -> VarDictionary {
        let (mut all, blank) = (dictionary(&self.value), dictionary(&Input::new()));
        for (key, value) in blank.iter_shared() {
            if all.get(&key) == Some(value) {
                all.remove(&key);
            }
        }
        if !self.custom.is_empty() {
            all.set("custom", &self.custom.duplicate_deep().to_variant());
        }
        all
    }

    /// The input that `to_dictionary` has given `fields` for. It is `null` if they are not one.
    #[func]
    fn from_dictionary(fields: VarDictionary) -> Option<Gd<SurefootInput>> {
        let mut fields = fields.duplicate_shallow();
        let custom = fields.remove("custom").and_then(|custom| custom.try_to().ok()).unwrap_or_default();
        let input = <Input as Value>::read(&fields.to_variant()).and_then(|input| Ok(input.validate().map(|()| input)?));
        input.map(|input| Self::of(input, &custom)).inspect_err(|error| godot_error!("SurefootInput: the dictionary {error}")).ok()
    }
});
