/** For the environment of a process that runs long. Without these, glibc keeps most of the memory that it has freed. */
export const RETURN_MEMORY = {
  MALLOC_ARENA_MAX: '2',
  MALLOC_MMAP_THRESHOLD_: '1048576',
  MALLOC_TRIM_THRESHOLD_: '1048576',
};

/** For a thread. A page's objects all die young, so with room for them few are ever copied. */
export const ROOM_FOR_A_PAGE = { maxYoungGenerationSizeMb: 96 };
