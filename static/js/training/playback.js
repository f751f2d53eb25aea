export function startPlayback() {}
