//! The library's advice, in the words on the page's controls.

use dashgrid::{Advice, Message, Setting};
use wasm_bindgen::JsError;

const LABELS: [(&str, &str); 17] = [
    ("wall", "Walls"),
    ("open", "Open cells"),
    ("start", "Starts"),
    ("goal", "Goals"),
    ("weight", "Weights"),
    ("exits", "One-way cells"),
    ("weights", "The numbers are weights"),
    ("invert", "Swap open cells and walls"),
    ("unknown", "Unknown cells are open"),
    ("skip_rows", "Rows to skip"),
    ("skip_cols", "Columns to skip"),
    ("threshold", "Threshold"),
    ("occupancy_weight", "Weight of occupancy"),
    ("map_format", "Format"),
    ("turn_cost", "Price of a turn"),
    ("clearance", "Clearance from walls"),
    ("smooth", "Smooth line"),
];

pub(crate) fn worded(message: &Message) -> String {
    message.worded(|Advice { option, value, .. }| {
        let label = LABELS.iter().find(|(name, _)| name == option).map_or(*option, |known| known.1);
        match value {
            Setting::Number(value) | Setting::Text(value) if *option != "unknown" => {
                format!("`{value}` under “{label}”")
            }
            Setting::Switch(false) => format!("no tick at “{label}”"),
            _ => format!("“{label}”"),
        }
    })
}

pub(crate) fn refusal(message: Message) -> JsError {
    JsError::new(&worded(&message))
}
