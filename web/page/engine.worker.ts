// The worker that holds the pattern, so that no run can freeze the page.
import { expose, proxy, type ProxyMarked } from "comlink";
import init, { Session, warmUp } from "../generated/engine";

export type Start = () => Promise<Session & ProxyMarked>;

/** Milliseconds, after which the first picture has most likely been drawn. */
const WARM_UP_DELAY = 100;

const start: Start = async () => {
  await init();
  setTimeout(warmUp, WARM_UP_DELAY);
  return proxy(new Session());
};
expose(start);
