//! The definition, for any processor.

use crate::{
    Instructions, WIDTH,
    product::{Kernel, Panel},
};

pub const PLAIN: Instructions = Instructions { name: "plain", multiply: |product| product.run(Plain) };

#[derive(Clone, Copy)]
struct Plain;

impl Kernel for Plain {
    type Step = i16;
    const ROWS: usize = 1;

    #[inline(always)]
    fn sums<const ROWS: usize>(self, tile: &[[[i16; 4]; ROWS]], panel: Panel<'_>) -> [[i32; WIDTH]; ROWS] {
        // Each product has a lane of its own until the end, which compilers vectorize.
        let mut lanes = [[[0; 4]; WIDTH]; ROWS];
        for (steps, line) in tile.iter().zip(panel.lines) {
            for (lanes, steps) in lanes.iter_mut().zip(steps) {
                for (at, (lane, &weight)) in lanes.as_flattened_mut().iter_mut().zip(line.0.as_flattened()).enumerate()
                {
                    *lane += i32::from(steps[at % 4] * i16::from(weight));
                }
            }
        }
        lanes.map(|row| row.map(|lanes| lanes.iter().sum()))
    }
}
