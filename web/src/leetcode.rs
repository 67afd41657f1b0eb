//! LeetCode 289: a board's step explained, and a solution judged.

use js_sys::{Error, Function};
use life_sparse::board::{self, Method};
use life_sparse::format;
use life_sparse::judge::Judge;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::files::describe;
use crate::{Result, Session};

/// LeetCode's boards are at most 25x25, and every cell is a button.
const MAX_CELLS: u64 = 2500;

/// What is decided about one cell.
#[derive(Serialize, Tsify)]
pub struct Verdict {
    neighbours: usize,
    fate: String,
}

/// One step of a board.
#[derive(Serialize, Tsify)]
pub struct Explanation {
    before: Vec<Vec<i32>>,
    /// Row by row.
    verdicts: Vec<Verdict>,
    /// The board between the passes, for a method that makes two.
    between: Option<Vec<Vec<i32>>>,
    after: Vec<Vec<i32>>,
}

#[wasm_bindgen]
impl Session {
    /// Explains a step of the board in a text.
    pub fn explain(
        &self,
        text: &str,
        #[wasm_bindgen(unchecked_param_type = "'copy' | 'markers' | 'two-bit'")] method: &str,
    ) -> Result<Ts<Explanation>> {
        let method = match method {
            "copy" => Method::Copy,
            "markers" => Method::Markers,
            _ => Method::TwoBit,
        };
        let document =
            format::read(text).map_err(|error| JsError::new(&describe("board", &error)))?;
        let before = board::from_pattern(&document.pattern, MAX_CELLS)?;
        let board::Explanation { verdicts, between, after, .. } = board::explain(&before, method)?;
        let verdicts = verdicts
            .iter()
            .map(|verdict| Verdict {
                neighbours: verdict.neighbours,
                fate: verdict.fate.to_string(),
            })
            .collect();
        Ok(Explanation { before, verdicts, between, after }.into_ts()?)
    }
}

/// Judges a function from a board to the next, both as JSON, which throws an `Error` if it crashes.
#[wasm_bindgen]
pub fn judge(
    #[wasm_bindgen(unchecked_param_type = "(board: string) => string")] solution: &Function,
) -> Result<String> {
    let answer = |board: &str| match solution.call1(&JsValue::NULL, &board.into()) {
        Ok(next) => Ok(next.as_string().unwrap_or_default()),
        Err(thrown) => Err(Error::from(thrown).message().into()),
    };
    Ok(Judge::default().json_function(answer)?.to_string())
}
