// A module's top level runs once, during the build, and each call starts from a snapshot of that.

let calling = false;

export function beginCall() {
  calling = true;
}

/** False during the build, where there is no host. */
export function isCalling() {
  return calling;
}
