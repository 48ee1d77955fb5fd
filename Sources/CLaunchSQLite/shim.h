// The parts of SQLite's C API that Swift can't call: macros and variadic functions.
#include <sqlite3.h>
#include <stdbool.h>

// Binds an empty buffer as '', where SQLite would take its null pointer for NULL.
static inline int launch_sqlite_bind_text(sqlite3_stmt *statement, int index, const void *text, int count, bool copy) {
  return sqlite3_bind_text(
    statement, index, text ? (const char *)text : "", count, copy ? SQLITE_TRANSIENT : SQLITE_STATIC);
}

// Allocation statistics put a process-wide mutex around every malloc. Has no effect once SQLite is in use.
static inline void launch_sqlite_disable_memory_statistics(void) {
  sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
}

// Reads the start of the database through SQLite's own descriptor, with no lock and no look at its log.
static inline void launch_sqlite_read_header(sqlite3 *connection, void *bytes, int count) {
  sqlite3_file *file = 0;
  sqlite3_file_control(connection, "main", SQLITE_FCNTL_FILE_POINTER, &file);
  if (file && file->pMethods) file->pMethods->xRead(file, bytes, count, 0);
}

static inline int launch_sqlite_bind_blob(sqlite3_stmt *statement, int index, const void *bytes, int count) {
  return sqlite3_bind_blob(statement, index, bytes ? bytes : "", count, SQLITE_TRANSIENT);
}
