// Only types may come from the generated schema, so that the build works without it.
import type { components, paths } from "./schema.js";

/** Every model in the OpenAPI document, by name. */
export type Schemas = components["schemas"];
export type HallEvent = Schemas["Events"]["events"][number];

export type Method = "get" | "post" | "put" | "patch" | "delete";

/** The routes that take a method, without their `/v1`. */
export type Route<M extends Method> = {
  [P in keyof paths]: P extends `/v1${infer R}` ? (paths[P][M] extends undefined ? never : R) : never;
}[keyof paths];

type Operation<M extends Method, R extends string> = paths[`/v1${R}` & keyof paths][M];
type Given<T> = [NonNullable<T>] extends [never] ? unknown : NonNullable<T>;
type Content<C> = C extends { "application/json": infer Json } ? Json : Blob;

type Body<O> = O extends { requestBody: { content: infer C } }
  ? { body: Content<C> }
  : O extends { requestBody?: undefined }
    ? unknown
    : O extends { requestBody?: { content: infer C } }
      ? { body?: Content<C> }
      : never;

/** A route's path and query parameters side by side, and its `body`. */
export type Inputs<M extends Method, R extends string> =
  Operation<M, R> extends { parameters: { path?: infer Path; query?: infer Query } }
    ? Given<Path> & Given<Query> & Body<Operation<M, R>>
    : never;

export type Reply<M extends Method, R extends string> =
  Operation<M, R> extends { responses: { 200: { content: infer C } } } ? Content<C> : undefined;
