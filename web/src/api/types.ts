import type { Schemas } from "../client";

export type Bracket = Schemas["Bracket"];
export type Career = Schemas["Career"];
export type Change = Schemas["Change"];
export type ChangeRange = Schemas["ChangeRange"];
export type ChartPoint = Schemas["ChartPoint"];
export type Chapter = Schemas["Chapter"];
export type CoinEntries = Schemas["CoinEntries"];
export type CoinEntry = Schemas["CoinEntry"];
export type EloModel = Schemas["EloModel"];
export type Entrant = Schemas["Entrant"];
export type Entries = Schemas["Entries"];
export type Entry = Schemas["Entry"];
export type ReplayFrame = Schemas["ReplayFrame"];
export type Friend = Schemas["Friend"];
export type HostedGame = Schemas["Game"];
export type Challenge = Schemas["Challenge"];
export type Invitation = Schemas["Invitation"];
export type Ladder = Schemas["Ladder"];
export type Match = Schemas["Match"];
export type Mode = Schemas["Mode"];
export type ModeStatistics = Schemas["ModeStatistics"];
export type Notice = Schemas["Notice"];
export type Pairing = Schemas["Pairing"];
export type Party = Schemas["Party"];
export type PastMatch = Schemas["PastMatch"];
export type PastMatches = Schemas["PastMatches"];
export type Plate = Schemas["Plate"];
export type Player = Schemas["Player"];
export type Providers = Schemas["Providers"];
export type RankFrame = Schemas["RankFrame"];
export type RatingChange = Schemas["RatingChange"];
export type RecordingRules = Schemas["RecordingRules"];
export type Registration = Schemas["Registration"];
export type Restriction = Schemas["Restriction"];
export type Requirement = Schemas["Requirement"];
export type Room = Schemas["Room"];
export type RoomSeat = Schemas["RoomSeat"];
export type Season = Schemas["Season"];
export type Seat = Schemas["Seat"];
export type LinkedSignIn = Schemas["LinkedSignIn"];
export type Shop = Schemas["Shop"];
export type Stake = Schemas["Stake"];
export type Standing = Schemas["Standing"];
export type Ticket = Schemas["Ticket"];
export type Tier = Schemas["Tier"];
export type Tournament = Schemas["Tournament"];
export type TournamentResult = Schemas["TournamentResult"];
export type TournamentStanding = Schemas["TournamentStanding"];
export type Tournaments = Schemas["Tournaments"];
export type VoiceChat = Schemas["VoiceChat"];
export type VoiceMember = Schemas["VoiceMember"];

export type Signal = Schemas["SignalPush"]["signal"];
/** The pushes that voice chat listens to. */
export type VoicePush = Schemas["VoicePush" | "SignalPush" | "ErrorPush"];

/** A match as one of its players sees it. */
export type SeatedMatch = Match & { you: NonNullable<Match["you"]> };
/** As much of a player as a seat tells. */
export type Person = Omit<Player, "plate">;
export type Wallet = Schemas["Wallet"];
