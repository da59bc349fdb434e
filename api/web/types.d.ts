import type { components, paths } from "contract";
import type { Table } from "./table.js";

type Json<T> = T extends { content: { "application/json": infer Body } } ? Body : never;
type Under<Path> = Path extends `/v1/campaigns/{id}/${infer Route}` ? Route : never;
type Operation<R extends Route, M extends "get" | "post"> = paths[`/v1/campaigns/{id}/${R}`][M];

declare global {
  type S = components["schemas"];
  type Route = Under<keyof paths>;
  type Got<R extends Route> = Operation<R, "get"> extends { responses: { 200: infer A } } ? Json<A> : never;
  type Made<R extends Route> = Operation<R, "post"> extends { responses: { 201: infer A } } ? Json<A> : never;
  type Sent<R extends Route> =
    Operation<R, "post"> extends { requestBody?: infer B } ? Json<NonNullable<B>> : undefined;

  type Child = Node | string | number | false | null | undefined | Child[];
  type Option<T> = [value: T, label: string];
  type Spot = [x: number, y: number];
  type FormOf<T> = Extract<S["Form"], { type: T }>;
  type ActionOf<T> = Extract<S["Action"], { type: T }>;

  /** A button on the map: over the picture's thing with the key `on`, or round the spot `at`. */
  interface Mark {
    on?: string;
    at?: Spot;
    radius?: number;
    heading?: number;
    tone: "own" | "chosen" | "go" | "foe" | "ghost" | "faint";
    label: string;
    run?: () => void;
  }

  /** What a game puts before the player. */
  interface Desk {
    prompt?: string;
    orders: Child;
    fleet: Child;
    marks?: Mark[];
    /** Below this the picture cannot be read, so only the part round the chosen mark is shown. */
    leastScale?: number;
    onSpot?: (spot: Spot) => void;
  }

  type Seating = Table;
}
