import { expect, test } from "vitest";
import { lead, type Sample, withSample } from "./serverTime";

/** The lead after each message, given as the server's time and its arrival. */
function leads(...messages: [number, number][]) {
  let samples: Sample[] = [];
  return messages.map(([server, local]) => {
    samples = withSample(samples, { server, local });
    return lead(samples[0] as Sample);
  });
}

test("a slow message does not set the clocks back", () => {
  expect(leads([1000, 20], [2000, 1900], [3000, 4500], [6000, 5010])).toEqual([980, 980, 980, 990]);
});

test("a device whose clock runs fast is put right within seconds", () => {
  expect(leads([1000, 0], [7000, 6005], [13_000, 12_010])).toEqual([1000, 1000, 995]);
});

test("a test clock is followed when it stands still or jumps", () => {
  expect(leads([1000, 0], [1000, 3000], [90_000, 3100])).toEqual([1000, -2000, 86_900]);
});
