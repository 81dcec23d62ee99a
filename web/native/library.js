// What platform.cpp asks of the page. Emscripten builds it into its own script.
addToLibrary({
  page_file_size__deps: ["$UTF8ToString"],
  page_file_size: (path) => Module["readFile"](UTF8ToString(path))?.length ?? -1,
  page_file_copy: (path, bytes) => HEAPU8.set(Module["readFile"](UTF8ToString(path)), bytes),
  page_has_liquid: () => Module["hasLiquid"](),

  // Emscripten knows only the objects that it made, and takes any other for 0. Putting the page's
  // bindings back needs names for its objects too. They last until the call ends.
  $lent: "=Object.assign([], { used: 0 })",
  $nameOf__deps: ["$GL", "$lent"],
  $nameOf: (object) => {
    if (object?.[Symbol.toStringTag]?.startsWith("WebGL") !== true) return undefined;
    const table = {
      WebGLBuffer: GL.buffers,
      WebGLFramebuffer: GL.framebuffers,
      WebGLProgram: GL.programs,
      WebGLSampler: GL.samplers,
      WebGLTexture: GL.textures,
      WebGLTransformFeedback: GL.transformFeedbacks,
      WebGLVertexArrayObject: GL.vaos,
    }[object[Symbol.toStringTag]];
    if (table[object.name] === object) return object.name;
    const place = (lent[lent.used++] ??= { name: GL.getNewId(table) });
    place.table = table;
    table[place.name] = object;
    return place.name;
  },
  $returnNames__deps: ["$lent"],
  $returnNames: () => {
    for (const { table, name } of lent) table[name] = null;
    lent.used = 0;
  },

  page_get_integers__deps: ["$nameOf", "$emscriptenWebGLGet"],
  page_get_integers__sig: "vip",
  page_get_integers: (name, values) => {
    // Emscripten makes up the answers for the number of extensions, and for the version.
    const value = name >= 0x821b && name <= 0x821d ? undefined : GLctx.getParameter(name);
    const number = typeof value === "object" ? nameOf(value) : value;
    if (number === undefined) return emscriptenWebGLGet(name, values, 0);
    HEAP32[values >> 2] = number;
  },
  page_get_indexed__deps: ["$nameOf"],
  page_get_indexed__sig: "viip",
  page_get_indexed: (name, index, value) => {
    const found = GLctx.getIndexedParameter(name, index);
    HEAP32[value >> 2] = nameOf(found) ?? found;
  },

  // WebGL cannot map a buffer, so a copy is read.
  $mapped: 0,
  glMapBufferRange__deps: ["$mapped", "malloc"],
  glMapBufferRange: (target, offset, size) => {
    mapped = _malloc(size);
    GLctx.getBufferSubData(target, offset, HEAPU8, mapped, size);
    return mapped;
  },
  glUnmapBuffer__deps: ["$mapped", "free"],
  glUnmapBuffer: () => {
    _free(mapped);
    return 1;
  },
});
