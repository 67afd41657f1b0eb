// The worker that holds the pattern, so that no run can freeze the page.
import { expose, proxy, type ProxyMarked } from "comlink";
import init, { Session } from "../generated/engine";

export type Start = () => Promise<Session & ProxyMarked>;

const start: Start = async () => {
  await init();
  return proxy(new Session());
};
expose(start);
