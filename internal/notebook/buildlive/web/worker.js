/* global fs */
// Runs a cell's WebAssembly, and passes it the page's requests. Go's wasm_exec.js comes before this.

/** The end of what the program has written to standard error. */
let complaint = "";
fs.writeSync = (fd, bytes) => {
  if (fd === 2) complaint = (complaint + new TextDecoder().decode(bytes)).slice(0, 2000);
  return bytes.length;
};

/** @type {Promise<(request: string) => void>} */
const ready = new Promise((resolve) => {
  Object.assign(self, {
    mlgoServe: resolve,
    /** @param {string} json @param {Uint8Array<ArrayBuffer>[]} buffers Two for each part. */
    mlgoReply(json, buffers) {
      /** @type {Reply} */
      const reply = JSON.parse(json);
      reply.drawings = (reply.parts ?? []).map((_, i) => ({
        operations: new Float32Array(buffers[2 * i].buffer),
        pixels: new Uint8ClampedArray(buffers[2 * i + 1].buffer),
      }));
      complaint = "";
      postMessage(reply, { transfer: buffers.map((bytes) => bytes.buffer) });
    },
  });
});

/** @param {WebAssembly.Module} module @param {CellSettings} settings */
async function runProgram(module, settings) {
  try {
    const go = new Go();
    go.argv = ["cell", ...settings.args];
    go.env = { MLGO_LIVE_CALL: String(settings.call) };
    Object.assign(go, { exit() {} }); // Go's own would write to the console.
    await go.run(await WebAssembly.instantiate(module, go.importObject));
  } catch (error) {
    complaint ||= String(error);
  }
  reportEnd();
}

function reportEnd() {
  const firstLines = complaint.split("\n\n")[0].replace(/^Error: /, "");
  postMessage({ error: firstLines || "the program ended before it came to nb.Interact", exited: true });
}

onerror = (message) => {
  complaint ||= String(message); // Such as a recursion without end.
  reportEnd();
  return true;
};

onmessage = async ({ data }) => {
  if (data.module) {
    runProgram(data.module, data.settings);
    return;
  }
  const serve = await ready;
  try {
    serve(data.request);
  } catch (error) {
    complaint ||= String(error);
    reportEnd();
  }
};
