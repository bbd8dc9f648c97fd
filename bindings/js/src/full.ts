// The module that has everything.

import { Algorithm, type SchemeName } from "./algorithm.js";
import { Core } from "./core.js";
import source from "./generated/modules/full.js";

export const core = new Core(source);

const algorithms: Partial<Record<SchemeName, Algorithm>> = {};

export const algorithmOf = (name: SchemeName): Algorithm =>
  (algorithms[name] ??= new Algorithm(core, name));
