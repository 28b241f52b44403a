/* exported Engine */
// Keeps a cell's program running in a worker, and ends it when it takes too long.

/** Milliseconds that a frame may hold up a newer one. After that, starting afresh is quicker. */
const patience = 400;
/** Milliseconds after which the reader's code is taken to loop without end. */
const timeLimit = 20000;

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;

async function compile() {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}

/** @typedef {{request: CellRequest, done: (reply: Reply) => void}} Job */

class Engine {
  /** @type {Worker | null} */
  worker = null;
  /** @type {Job | null} */
  running = null;
  /** @type {Job[]} */
  waiting = [];
  startedAt = 0;
  /** Whether this worker has answered yet. Its first answer is slow, as Go starts up. */
  warm = false;
  watch = 0;

  /** @param {CellSettings} settings @param {Element} root Once it leaves the page, the worker ends. */
  constructor(settings, root) {
    this.settings = settings;
    this.root = root;
  }

  /**
   * A request for a frame replaces any that waits, whose done is then never called.
   * @param {CellRequest} request @param {(reply: Reply) => void} done
   */
  ask(request, done) {
    if (request.want === "frame") this.waiting = this.waiting.filter((job) => job.request.want !== "frame");
    this.waiting.push({ request: structuredClone(request), done });
    this.next();
  }

  async next() {
    if (this.running || this.waiting.length === 0) return;
    const job = (this.running = /** @type {Job} */ (this.waiting.shift()));
    try {
      const worker = this.worker ?? (await this.start());
      this.startedAt = performance.now();
      worker.postMessage({ request: JSON.stringify(job.request) });
    } catch (error) {
      this.finish({ error: String(error), exited: true });
    }
  }

  async start() {
    const module = await (compiled ??= compile());
    const address = URL.createObjectURL(new Blob([workerCode], { type: "text/javascript" }));
    const worker = (this.worker = new Worker(address));
    worker.addEventListener("message", () => URL.revokeObjectURL(address), { once: true });
    worker.onmessage = ({ data }) => this.finish(data);
    worker.postMessage({ module, settings: this.settings });
    this.warm = false;
    this.watch = setInterval(() => this.check(), 100);
    return worker;
  }

  stop() {
    clearInterval(this.watch);
    if (this.worker) this.worker.onmessage = null;
    this.worker?.terminate();
    this.worker = null;
    this.running = null;
  }

  /** @param {Reply} reply */
  finish(reply) {
    const job = this.running;
    this.running = null;
    this.warm = true;
    if (reply.exited) this.stop();
    this.next();
    job?.done(reply);
  }

  check() {
    const taken = this.running ? performance.now() - this.startedAt : 0;
    const outdated = this.running?.request.want === "frame" && this.waiting.some((job) => job.request.want === "frame");
    if (!this.root.isConnected) {
      this.waiting = [];
      this.stop();
    } else if (outdated && taken > (this.warm ? patience : 4 * patience)) {
      this.stop();
      this.next();
    } else if (taken > timeLimit) {
      const error = `it was stopped after ${timeLimit / 1000} seconds. Does it loop without end?`;
      this.finish({ error, exited: true });
    }
  }
}
