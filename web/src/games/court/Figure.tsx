// The upper half of a king, queen or jack, drawn for a card of 100 by 140 and ending at its middle.
import type { Suit } from "./model";

const GOLD = "#e3ac3f";
const SKIN = "#f7dcbc";
const IVORY = "#fffaf0";
const LINE = "#2b2230";

const DRESS: Record<Suit, { robe: string; trim: string; hair: string }> = {
  S: { robe: "#27406e", trim: "#c62f39", hair: "#d8d5d0" },
  H: { robe: "#c62f39", trim: "#27406e", hair: "#b9702c" },
  C: { robe: "#1f6656", trim: "#8c2f4e", hair: "#4a3228" },
  D: { robe: "#d8582c", trim: "#1f6656", hair: "#7b3f22" },
};

type Decoration = (typeof DRESS)[Suit];

function Head() {
  return (
    <>
      <path d="M42.5 29h15v9c0 11-15 11-15 0z" fill={SKIN} />
      <path d="M46.5 35.5h.1m6.8 0h.1" stroke-width="1.8" />
      <path d="M44.8 33q1.7-1 3.2 0m4 0q1.5-1 3.2 0M50.2 36l-1 3.5h1.6" fill="none" stroke-width=".6" />
    </>
  );
}

function King({ robe, trim, hair }: Decoration) {
  return (
    <>
      <path d="M41 28c-4 8-5 15-2 19h22c3-4 2-11-2-19z" fill={hair} />
      <path d="M26 70c0-15 5-21 16-23h16c11 2 16 8 16 23" fill={robe} />
      <path d="M44 50h12v20H44z" fill={trim} />
      <path d="M42 46l-7 3 5 21h6zm16 0 7 3-5 21h-6z" fill={IVORY} />
      <path d="M39.5 52v1.5m2 4.5v1.5m.5 5v1.5M60.5 52v1.5m-2 4.5v1.5m-.5 5v1.5" stroke-width="1.4" />
      <Head />
      <path d="M42.5 38c2 4 5 3 7.5 2 2.5 1 5.5 2 7.5-2 1 9-2 14-7.5 18-5.5-4-8.5-9-7.5-18z" fill={hair} />
      <path d="M48 43.5h4" />
      <path d="M41 30l-3-14 7 6 5-9 5 9 7-6-3 14z" fill={GOLD} />
      <path d="M45 27h.1m4.9 0h.1m4.9 0h.1" stroke={trim} stroke-width="2.4" />
      <path d="M68 55V25l2-5 2 5v30z" fill="#dfe6ea" />
      <path d="M64.5 55h11v2.5h-4V66h-3v-8.5h-4z" fill={GOLD} />
      <circle cx="70" cy="61.5" r="2.7" fill={SKIN} />
    </>
  );
}

function Queen({ robe, trim, hair }: Decoration) {
  return (
    <>
      <path d="M41 27c-6 8-2 14-7 23 5 5 27 5 32 0-5-9-1-15-7-23z" fill={hair} />
      <path d="M27 70c0-13 6-18 16-20h14c10 2 16 7 16 20" fill={robe} />
      <path d="M40 52l5 18h10l5-18z" fill={trim} />
      <path d="M47 44v4l-7 3c3 10 17 10 20 0l-7-3v-4z" fill={SKIN} />
      <path
        d="M45 51q5 6 10 0M36 55l4 14m24-14-4 14M50 62v7"
        fill="none"
        stroke={GOLD}
        stroke-width="1.9"
        stroke-dasharray="0 2.6"
      />
      <Head />
      <path d="M48 42.3q2 1.6 4 0z" stroke="#c62f39" stroke-width="1.1" />
      <path d="M42 35v-8h16v8c-3-1-6-3-8-6-2 3-5 5-8 6z" fill={hair} />
      <path d="M41.5 28l-2-9q4 5 6 2l4.5-6 4.5 6q2 3 6-2l-2 9q-8.5-3-17 0z" fill={GOLD} />
      <path d="M50 22.5h.1" stroke={trim} stroke-width="2.8" />
      <path d="M70 62V42m0 9q4-1 4-5" fill="none" stroke="#2c7047" stroke-width="1.3" />
      <path d="M65.5 33l2.5 2.5 2-4 2 4 2.5-2.5c1 12-10 12-9 0z" fill={trim} />
      <circle cx="69.5" cy="61" r="2.6" fill={SKIN} />
    </>
  );
}

function Jack({ robe, trim, hair }: Decoration) {
  return (
    <>
      <path d="M41 28c-3 7-4 12-2 15h22c2-3 1-8-2-15z" fill={hair} />
      <path d="M27 70c0-14 5-19 15-22h16c10 3 15 8 15 22" fill={robe} />
      <path d="M50 48h8c10 3 15 8 15 22H50z" fill={trim} />
      <path d="M35 52l5-3 22 21h-9z" fill={GOLD} />
      <path d="M44 44l-4 6 6 1 4 4 4-4 6-1-4-6z" fill={IVORY} />
      <Head />
      <path d="M47.8 42q2.2 1.4 4.4 0" fill="none" />
      <path d="M53 24c0-8 6-12 13-11-1 7-6 11-13 11z" fill={IVORY} />
      <path d="M40 29c-6-6 2-10 10-10s15 5 10 10z" fill={robe} />
      <path d="M40 27.5h20V31H40z" fill={GOLD} />
      <path d="M70.5 70V33" stroke="#7b4a26" stroke-width="1.8" />
      <path d="M70.5 20l3.2 10-3.2 5-3.2-5z" fill="#dfe6ea" />
      <circle cx="70.5" cy="60" r="2.7" fill={SKIN} />
    </>
  );
}

export function Figure({ rank, suit }: { rank: string; suit: Suit }) {
  const Person = rank === "K" ? King : rank === "Q" ? Queen : Jack;
  return (
    <g stroke={LINE} stroke-width=".7" stroke-linejoin="round" stroke-linecap="round">
      <Person {...DRESS[suit]} />
      <path d="M25 70h50" stroke={GOLD} stroke-width="3" stroke-linecap="butt" />
    </g>
  );
}
