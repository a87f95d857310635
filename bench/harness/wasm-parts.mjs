// Reads the sizes of a WebAssembly module's functions and data.

const [CUSTOM, CODE, DATA] = [0, 10, 11];
const FUNCTION_NAMES = 1;

/** @param {Buffer} bytes */
function cursor(bytes) {
  let at = 0;
  /** LEB128, as every count and length is written. */
  function number() {
    let value = 0;
    for (let shift = 0; ; shift += 7) {
      value += (bytes[at] & 127) * 2 ** shift;
      if (bytes[at++] < 128) return value;
    }
  }
  function sized() {
    const length = number();
    return bytes.subarray(at, (at += length));
  }
  /** The rest, as sections by their ids. */
  function sections() {
    const found = [];
    while (at < bytes.length) found.push({ id: number(), body: sized() });
    return found;
  }
  return { number, sized, sections };
}

/**
 * @param {Buffer} module with its functions' names
 * @returns {{ functions: { name: string, body: Buffer }[], data: Buffer, rest: Buffer }}
 */
export function wasmParts(module) {
  const compiled = new WebAssembly.Module(new Uint8Array(module));
  const imported = WebAssembly.Module.imports(compiled).filter(({ kind }) => kind === "function").length;
  const subsections = cursor(Buffer.from(WebAssembly.Module.customSections(compiled, "name")[0])).sections();
  /** @type {(sections: typeof subsections, wanted: (id: number) => boolean) => Buffer} */
  const bodyOf = (sections, wanted) => Buffer.concat(sections.filter(({ id }) => wanted(id)).map(({ body }) => body));

  const list = cursor(bodyOf(subsections, (id) => id === FUNCTION_NAMES));
  const names = new Map(Array.from({ length: list.number() }, () => [list.number(), list.sized().toString()]));
  const sections = cursor(module.subarray(8)).sections();
  const code = cursor(bodyOf(sections, (id) => id === CODE));
  return {
    functions: Array.from({ length: code.number() }, (_, index) => ({
      name: names.get(imported + index) ?? "",
      body: code.sized(),
    })),
    data: bodyOf(sections, (id) => id === DATA),
    rest: bodyOf(sections, (id) => ![CUSTOM, CODE, DATA].includes(id)),
  };
}
