//! Hands the page's requests to `gridlang`. One instance of the module runs in each worker.

mod allocator;

use gridlang::playground::{Browser, Playground};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// News from the middle of a request.
    #[wasm_bindgen(js_namespace = page)]
    fn tell(news: &str);

    /// Why the module is about to trap, which leaves it of no more use.
    #[wasm_bindgen(js_namespace = page)]
    fn crash(reason: &str);
}

#[wasm_bindgen]
pub struct Engine {
    playground: Playground,
    bytes: Vec<u8>,
}

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    #[expect(clippy::new_without_default, reason = "only JavaScript makes one")]
    pub fn new() -> Engine {
        std::panic::set_hook(Box::new(|panic| crash(&format!("that is a bug in `grid`: {panic}"))));
        allocator::REFUSAL.get_or_init(Playground::out_of_memory);
        let browser = Browser { tell, memory_in_use: allocator::in_use };
        Engine { playground: Playground::new(browser), bytes: vec![] }
    }

    /// JSON in, and JSON out. A picture or a file then waits for `take_bytes`.
    pub fn answer(&mut self, request: &str, bytes: Vec<u8>) -> String {
        let reply = self.playground.answer(request, bytes);
        self.bytes = reply.bytes;
        reply.json
    }

    #[wasm_bindgen(js_name = takeBytes)]
    pub fn take_bytes(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.bytes)
    }
}
