// Work that is kept in the browser. Each pattern that is opened is a work of its own.
import { delMany, get, getMany, keys, setMany } from "idb-keyval";
import type { Place } from "../generated/engine";

/** Works that were only looked at are dropped, oldest first, beyond this many. Edited ones never are. */
const MAX_UNEDITED = 12;
/** Every key starts with this. Its number is the version of what is stored. */
const PREFIX = "life-sparse:1";

export interface Work {
  id: string;
  title: string;
  isEdited: boolean;
  savedAt: number;
}

/** It changes too often to be stored with the cells. */
export interface Position {
  place: Place;
  isPlaying: boolean;
}

const key = (part: "work" | "keyframes" | "position", id: string): string => `${PREFIX}:${part}:${id}`;

/** The newest first. */
export async function allWork(): Promise<Work[]> {
  const wanted = (await keys()).filter((name) => typeof name === "string" && name.startsWith(key("work", "")));
  const works = await getMany<Work>(wanted);
  return works.filter((work) => work !== undefined).sort((a, b) => b.savedAt - a.savedAt);
}

export async function saveWork(work: Work, keyframes: string[]): Promise<void> {
  await setMany([
    [key("work", work.id), work],
    [key("keyframes", work.id), keyframes],
  ]);
  const unedited = (await allWork()).filter(({ isEdited }) => !isEdited);
  await Promise.all(unedited.slice(MAX_UNEDITED).map(deleteWork));
}

export function deleteWork({ id }: Work): Promise<void> {
  localStorage.removeItem(key("position", id));
  return delMany([key("work", id), key("keyframes", id)]);
}

export async function keyframesOf({ id }: Work): Promise<string[]> {
  return (await get<string[]>(key("keyframes", id))) ?? [];
}

export function savePosition({ id }: Work, position: Position): void {
  localStorage.setItem(key("position", id), JSON.stringify(position));
}

export function positionOf({ id }: Work): Position | undefined {
  return (JSON.parse(localStorage.getItem(key("position", id)) ?? "null") as Position | null) ?? undefined;
}

/** What a tab remembers over a reload: the work that it shows, and the one that it last wrote. */
type Role = "shown" | "written";

export const tabsWork = (role: Role): string | null => sessionStorage.getItem(`${PREFIX}:${role}`);
export const setTabsWork = (role: Role, { id }: Work): void => sessionStorage.setItem(`${PREFIX}:${role}`, id);
