// What a page is given, for the type checker.

/** @import {Site} from "#messages" */

/**
 * @typedef {object} Visit
 * @property {Site} site
 * @property {string[]} params
 * @property {URLSearchParams} query
 * @property {AbortSignal} signal Aborted before the page is shown again: stop timers and listeners.
 * @property {() => Promise<void>} again Shows the page afresh, from its address as it is now.
 */

export {};
