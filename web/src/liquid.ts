import { LinkCalls, LiquidCalls } from "./generated/calls.ts";

/** A 2D liquid. Arrays of places and velocities run x, y, x, y. */
export class Liquid extends LiquidCalls {}

/** Joins a liquid to the page's physics engine: `push` its bodies, step the liquid, and `pull`. */
export class Link extends LinkCalls {}
