/** Sounds, made on the spot so that there is nothing to download, and vibration. Muting stops both. */

/** @typedef {[hertz: number, startMs: number, lengthMs: number, slidesTo?: number]} Note A pitch of 0 is a rustle. */

/** @type {Record<string, Note[]>} */
const SOUNDS = {
  card: [[0, 0, 70]],
  draw: [
    [0, 0, 130],
    [300, 0, 130, 420],
  ],
  color: [
    [520, 0, 90],
    [660, 80, 90],
    [880, 160, 140],
  ],
  swap: [
    [300, 0, 350, 900],
    [900, 120, 350, 300],
  ],
  turn: [
    [660, 250, 110],
    [990, 360, 220],
  ],
  cue: [
    [1320, 0, 220],
    [990, 0, 220],
  ],
  slap: [
    [0, 0, 120],
    [160, 0, 120, 60],
  ],
  lost: [
    [392, 0, 180],
    [294, 170, 320],
  ],
  safe: [
    [660, 0, 100],
    [880, 90, 180],
  ],
  few: [
    [880, 300, 90],
    [880, 430, 90],
    [1175, 560, 200],
  ],
  no: [[180, 0, 140, 140]],
  phrase: [[700, 0, 90, 1100]],
  win: [
    [523, 0, 160],
    [659, 150, 160],
    [784, 300, 160],
    [1047, 450, 600],
    [784, 450, 600],
  ],
};
/** @type {Record<string, number[]>} */
const BUZZES = { turn: [25], cue: [120], lost: [60, 60, 60], win: [80, 60, 80, 60, 200] };

/** @type {AudioContext | undefined} */
let audio;

/** Not before it is needed, since most pages make no sound. Safari's Lockdown Mode has none. */
function wake() {
  audio ??= window.AudioContext && new AudioContext();
  if (audio?.state !== "running") audio?.resume().catch(() => {});
}

// Most browsers allow sound only after a touch, and iPads suspend it again whenever they like.
for (const type of ["pointerup", "keydown"]) {
  window.addEventListener(type, wake);
}

export const isMuted = () => "muted" in document.documentElement.dataset;

/** @param {string} name */
export function play(name) {
  if (isMuted()) return;
  if (!audio) wake();
  if (BUZZES[name]) navigator.vibrate?.(BUZZES[name]);
  if (audio?.state === "running") for (const note of SOUNDS[name]) sound(audio, note);
}

/** @param {AudioContext} context @param {Note} note */
function sound(context, [hertz, startMs, lengthMs, slidesTo = hertz]) {
  const start = context.currentTime + startMs / 1000;
  const end = start + lengthMs / 1000;
  const source = hertz ? context.createOscillator() : rustle(context, lengthMs);
  if (source instanceof OscillatorNode) {
    source.type = "triangle";
    source.frequency.setValueAtTime(hertz, start).exponentialRampToValueAtTime(slidesTo, end);
  }
  const volume = context.createGain();
  volume.gain.setValueAtTime(0.001, start);
  volume.gain.exponentialRampToValueAtTime(hertz ? 0.22 : 0.15, start + 0.008);
  volume.gain.exponentialRampToValueAtTime(0.001, end);
  source.connect(volume).connect(context.destination);
  source.start(start);
  source.stop(end);
}

/** @param {AudioContext} context @param {number} ms */
function rustle(context, ms) {
  const source = context.createBufferSource();
  const buffer = context.createBuffer(1, Math.ceil((context.sampleRate * ms) / 1000), context.sampleRate);
  buffer.copyToChannel(
    Float32Array.from({ length: buffer.length }, () => Math.random() * 2 - 1),
    0,
  );
  source.buffer = buffer;
  return source;
}
