// Times a whole tick of 200 characters on each engine, beside Rapier's own controller. The contenders take turns.

import { GCProfiler, getHeapStatistics } from "node:v8";

import { BACKENDS, loadRapier } from "../node.js";
import { kinematicCrowd, surefootCrowd } from "./crowds.js";
import type { Crowd } from "./crowds.js";

const [COUNT, WARM_UP, ROUNDS, TICKS] = [200, 2, 5, 45];

function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;
}

/** The milliseconds of processor time and the bytes of garbage in one of `TICKS` ticks. */
function measure(crowd: Crowd, round: number): { time: number; bytes: number } {
  const profiler = new GCProfiler();
  profiler.start();
  const [heap, start] = [getHeapStatistics().used_heap_size, process.cpuUsage()];
  for (let tick = 0; tick < TICKS; tick++) crowd.tick(round * TICKS + tick);
  const [{ user, system }, grown] = [process.cpuUsage(start), getHeapStatistics().used_heap_size - heap];
  const freed = profiler
    .stop()
    .statistics.map(
      ({ beforeGC, afterGC }) => beforeGC.heapStatistics.usedHeapSize - afterGC.heapStatistics.usedHeapSize,
    );
  return { time: (user + system) / 1000 / TICKS, bytes: freed.reduce((sum, bytes) => sum + bytes, grown) / TICKS };
}

const crowds = new Map<string, Crowd>();
const wanted = (name: string): boolean => process.argv.length === 2 || process.argv.includes(name);
for (const [name, load] of Object.entries(BACKENDS))
  if (wanted(name)) crowds.set(name, surefootCrowd((await load())(), COUNT));
crowds.set("rapier_kcc", kinematicCrowd(await loadRapier(), COUNT));
if (wanted("rapier-0.19")) crowds.set("rapier-0.19_kcc", kinematicCrowd(await loadRapier("rapier-0.19"), COUNT));

const rounds = Array.from({ length: WARM_UP + ROUNDS }, (_, round) =>
  [...crowds.values()].map((crowd) => measure(crowd, round)),
).slice(WARM_UP);
const rival = [...crowds.keys()].indexOf("rapier_kcc");
const rows = [...crowds].map(([name, crowd], index) => {
  const over = (read: (round: (typeof rounds)[number]) => number | undefined): number =>
    median(rounds.map((round) => read(round) ?? NaN));
  const row = {
    "ms a tick": over((round) => round[index]?.time),
    "rapier_kcc / it": over((round) => (round[rival]?.time ?? NaN) / (round[index]?.time ?? NaN)),
    "garbage, B a character": over((round) => round[index]?.bytes) / COUNT,
    grounded: crowd.grounded(),
  };
  return [name, Object.fromEntries(Object.entries(row).map(([key, value]) => [key, Number(value.toPrecision(3))]))];
});
console.table(Object.fromEntries(rows));
