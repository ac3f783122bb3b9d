use mwp::Device;

use crate::{
    outcome::{Failure, Outcome},
    output,
    solving::open_device,
};

/// List the devices, and whether each works in this build on this machine
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mwp devices")]
pub struct Args {
    /// Print one JSON object for each device
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result<Outcome, Failure> {
        for name in Device::names() {
            let error = open_device(name).err().map(|error| error.to_string());
            if self.json {
                output::json(&serde_json::json!({"name": name, "available": error.is_none(), "error": error}))?;
            } else {
                output::line(format_args!("{name:10}{}", error.as_deref().unwrap_or("works")))?;
            }
        }
        Ok(Outcome::Yes)
    }
}
