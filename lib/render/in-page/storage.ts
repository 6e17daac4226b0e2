import type { Credentials, Entry } from '@/lib/credentials';

/** Runs in every frame, before its scripts. What the page has since changed stays. */
export function fillStorage(
  origins: string[],
  entries: Entry[],
  databases: NonNullable<Credentials['indexedDB']>,
): void {
  if (!origins.includes(location.origin)) return;
  for (const { name, value } of entries) if (localStorage.getItem(name) === null) localStorage.setItem(name, value);
  for (const database of databases) {
    // The page's own request to open it waits behind this one.
    const opening = indexedDB.open(database.name, database.version);
    opening.onsuccess = () => opening.result.close();
    opening.onupgradeneeded = () => {
      for (const { name, autoIncrement, keyPath, keyPathArray, indexes, records } of database.stores) {
        const store = opening.result.createObjectStore(name, { autoIncrement, keyPath: keyPathArray ?? keyPath });
        for (const index of indexes) store.createIndex(index.name, index.keyPathArray ?? index.keyPath!, index);
        for (const { key, value } of records) store.put(value, key as IDBValidKey | undefined);
      }
    };
  }
}

export function readStorage(origins: string[]): Entry[] {
  const entries = origins.includes(location.origin) ? Object.entries<string>(localStorage) : [];
  return entries.map(([name, value]) => ({ name, value }));
}
