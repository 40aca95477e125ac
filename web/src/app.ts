/** What the panels share. */

import type { Answers } from "./library/answers";
import type { Library } from "./library/library";
import type { Catalogue } from "./library/types";
import type { Store } from "./state/store";

export interface App {
  readonly store: Store;
  readonly library: Library;
  /** A worker for files alone leaves the board live, and gives back what a large image took. */
  readonly reader: Library;
  readonly answers: Answers;
  readonly catalogue: Catalogue;
}
