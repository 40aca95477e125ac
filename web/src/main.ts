/** Opens the link or the example, and sets up the panels. */

import { setText } from "./dom";
import { Answers } from "./library/answers";
import { Library, fetchLibrary } from "./library/library";
import { setUpAddress, stateInAddress } from "./panels/address";
import { setUpBoards } from "./panels/boards";
import { setUpGrid } from "./panels/grid";
import { setUpLesson } from "./panels/lesson";
import { setUpNotice } from "./panels/notice";
import { setUpOpen } from "./panels/open";
import { setUpResult } from "./panels/result";
import { setUpSettings } from "./panels/settings";
import { setUpShare } from "./panels/share";
import { setUpSurvey } from "./panels/survey";
import { setUpTabs } from "./panels/tabs";
import { setUpTimeline } from "./panels/timeline";
import { Store } from "./state/store";

const PANELS = [
  setUpTabs,
  setUpBoards,
  setUpResult,
  setUpTimeline,
  setUpSettings,
  setUpGrid,
  setUpLesson,
  setUpSurvey,
  setUpOpen,
  setUpShare,
  setUpAddress,
];

async function main(): Promise<void> {
  setUpNotice();
  const code = await fetchLibrary();
  const [library, reader] = [new Library(code), new Library(code)];
  const catalogue = await library.call("catalogue");
  const store = new Store((await stateInAddress(catalogue)) ?? catalogue.example);
  const app = { store, library, reader, catalogue, answers: new Answers(store, library) };
  for (const setUp of PANELS) setUp(app);
}

main().catch((error: unknown) => {
  reportError(error);
  setText("headline", "The page could not start");
  setText(
    "detail",
    "It needs Chrome 114, Firefox 125 or Safari 17, and a web server in place of a file: address.",
  );
});
