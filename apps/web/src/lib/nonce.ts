/** A key that makes sending twice safe. Unlike crypto.randomUUID, this also works on a site served over plain HTTP. */
export function nonce(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}
