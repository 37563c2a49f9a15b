//! The numbers in an accessor, whichever type stores them.

use draco_gltf::{ComponentType, Import, PackedAttribute};

use super::file::cause;
use crate::Outcome;

pub struct Numbers {
    values: Vec<f64>,
    /// How many make up one element.
    width: usize,
}

impl Numbers {
    /// Whole numbers that are `normalized` stand for 0 to 1, or −1 to 1.
    pub fn new(bytes: &[u8], kind: ComponentType, normalized: bool, width: u8) -> Outcome<Self> {
        macro_rules! read {
            ($type:ty, $one:expr) => {{
                let values =
                    bytes.as_chunks().0.iter().map(|&bytes| f64::from(<$type>::from_le_bytes(bytes)));
                values
                    .map(|value| if normalized { (value / f64::from($one)).max(-1.0) } else { value })
                    .collect()
            }};
        }
        let values = match kind {
            ComponentType::I8 => read!(i8, i8::MAX),
            ComponentType::U8 => read!(u8, u8::MAX),
            ComponentType::I16 => read!(i16, i16::MAX),
            ComponentType::U16 => read!(u16, u16::MAX),
            ComponentType::U32 => read!(u32, u32::MAX),
            ComponentType::F32 => {
                bytes.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes).into()).collect()
            }
            _ => return Err(format!("its numbers are {kind:?}, which glTF 2.0 does not have").into()),
        };
        Ok(Self { values, width: width.into() })
    }

    pub fn of_attribute(attribute: &PackedAttribute) -> Outcome<Self> {
        Self::new(
            attribute.bytes(),
            attribute.component_type(),
            attribute.normalized(),
            attribute.components(),
        )
    }

    pub fn of_accessor(index: usize, data: &Import) -> Outcome<Self> {
        let accessor = data.accessor_source().read_accessor(index).map_err(cause)?;
        let kind =
            ComponentType::from_gltf(accessor.component_type.into()).ok_or("its numbers have no type")?;
        Self::new(&accessor.bytes, kind, accessor.normalized, accessor.components)
    }

    pub fn rows<const WIDTH: usize>(&self) -> Outcome<Vec<[f32; WIDTH]>> {
        if self.width != WIDTH {
            return Err(
                format!("an accessor has {} numbers to an element, but needs {WIDTH}", self.width).into()
            );
        }
        Ok(self.values.as_chunks().0.iter().map(|row| row.map(|value| value as f32)).collect())
    }

    pub fn indices(&self) -> Vec<usize> {
        self.values.iter().map(|&value| value as usize).collect()
    }
}
