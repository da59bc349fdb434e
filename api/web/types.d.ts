import type { components, paths } from "contract";
import type { VNode } from "preact";
import type { Table as TableStore } from "./state/table.js";

type Json<T> = T extends { content: { "application/json": infer Body } } ? Body : never;
type Under<Path> = Path extends `/v1/campaigns/{id}/${infer Route}` ? Route : never;
type Operation<R extends Route, M extends "get" | "post"> = paths[`/v1/campaigns/{id}/${R}`][M];
type Answer<T> = T extends { responses: { 200: infer A } | { 201: infer A } } ? Json<A> : never;

declare global {
  type S = components["schemas"];
  type Route = Under<keyof paths>;
  type Got<R extends Route> = Answer<Operation<R, "get">>;
  type Made<R extends Route> = Answer<Operation<R, "post">>;
  type Sent<R extends Route> =
    Operation<R, "post"> extends { requestBody?: infer B } ? Json<NonNullable<B>> : undefined;

  type Table = TableStore;
  type Child = VNode<any> | string | number | boolean | null | undefined | Child[];
  type DomChild = Node | string | number | false | null | undefined | DomChild[];
  type Schema = Record<string, any>;
  type Option<T> = [value: T, label: string];
  type Spot = [x: number, y: number];
  type Box = [x: number, y: number, width: number, height: number];
  /** A thing's `data-key` in the picture, or a spot in the picture's units. */
  type Place = string | Spot;
  type FormOf<T> = Extract<S["Form"], { type: T }>;
  type ActionOf<T> = Extract<S["Action"], { type: T }>;

  /** An outline on the map. With `run` it is a button. */
  interface Mark {
    at: Place;
    /** Round a spot, in the picture's units. */
    radius?: number;
    /** Draws a ship that points this many degrees clockwise from east. */
    heading?: number;
    /** A few characters to write on it. */
    sign?: string;
    tone: "own" | "chosen" | "go" | "foe" | "reach" | "faint" | "news";
    label: string;
    run?: () => unknown;
  }

  /** An order, drawn on the map. */
  interface Arrow {
    from: Place;
    /** Without it, the arrow points a short way down, into the unknown. */
    to?: Place;
    tone: "go" | "foe" | "plan";
  }

  /** The action that a screen is putting together. */
  interface Order {
    /** The name of the draft that it comes from. */
    draft: string;
    action: S["Action"];
    verb: string;
    /** For orders that can be replaced: what the server holds, or null if it has none yet. */
    sealed?: S["Action"] | null;
  }

  /** What a game puts before the player. */
  interface GameScreen {
    prompt?: string;
    body?: Child;
    /** What comes after the order's effect, being needed less often. */
    more?: Child;
    order?: Order | false | null;
    /** Puts the button for passing beside the order's. */
    passes?: boolean;
    /** The options that `body` already offers. The rest are listed below it. */
    covers?: (option: S["PlayOption"]) => boolean;
    /** Shows the options at once, if they are few. */
    unfolds?: boolean;
    marks?: Mark[];
    arrows?: Arrow[];
    onSpot?: (spot: Spot) => void;
    /** For a tap on things that have no mark: why nothing can be done there. */
    whyNot?: (keys: string[]) => Promise<string | undefined>;
    /** What to keep in view where the map is too large to read whole, most important first. */
    follow?: Place[];
    /** Enemies to point to while none is in view. */
    enemies?: Place[];
    /** Its list stays where it is scrolled to, since one action there often follows another. */
    keepsPlace?: boolean;
    /** The form matters more than the map, so a phone gives it the room. */
    tall?: boolean;
  }

  interface Game<View = any> {
    /** Whether its turns can hold battles, which may have a clock of their own. */
    hasBattles?: boolean;
    /** How to use its screen, for a first game. */
    pointer: string;
    screen(table: Table, game: View): GameScreen;
    fleet?(table: Table, game: View): Child;
    /** The orders that the server holds for the viewer's seat. */
    sealed?(game: View): S["Action"] | null | undefined;
    /** Whether players who share a device can all see the screen now. */
    isOpen?(game: View): boolean;
    /** Whom the game waits for, if that is not a seat. */
    waitsFor?(game: View): string | undefined;
  }
}
