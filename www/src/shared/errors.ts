import type { SitedigError } from "../api.js";

export function fail(code: SitedigError["code"], message: string, status?: number): never {
  throw Object.assign(Error(`sitedig: ${message}`), { code }, status === undefined ? {} : { status });
}

export const ignore = (): undefined => undefined;

/** The host has taken the bundle away, or no longer lets this reader have it. */
export const isWithdrawn = (error: unknown): boolean => [401, 403, 410].includes((error as SitedigError).status ?? 0);
