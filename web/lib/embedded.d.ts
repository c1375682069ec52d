/** wend.wasm in Base64. The Makefile writes the module. */
declare const base64: string;
export default base64;
