//! Everything is serialized as the string that it prints.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

macro_rules! as_string {
    ($($name:ident),*) => {$(
        impl Serialize for crate::$name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for crate::$name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
            }
        }
    )*};
}

as_string!(Expr, Node, Notation, Rules, Skeleton);
