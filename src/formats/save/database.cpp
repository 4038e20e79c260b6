#include "formats/save/database.h"

#include <sqlite3.h>

#include "core/try.h"

namespace scree::io {
namespace {

Error error_of(int code) {
    switch (code) {
        case SQLITE_FULL:
        case SQLITE_TOOBIG:
            return fail("it is too large for a save, even when compressed");
        case SQLITE_NOMEM:
            return fail("there is not enough free memory");
        case SQLITE_ERROR:
            return fail("its tables are not those of a save");
        default:
            // SQLite's longer messages quote the file, and so may be more than a line.
            return Error{sqlite3_errstr(code)};
    }
}

int bind(sqlite3_stmt* statement, int place, const SqlValue& value) {
    if (const auto* number = std::get_if<int64_t>(&value))
        return sqlite3_bind_int64(statement, place, *number);
    if (const auto* text = std::get_if<std::string_view>(&value)) {
        return sqlite3_bind_text64(statement, place, text->data(), text->size(), SQLITE_STATIC, SQLITE_UTF8);
    }
    const std::string_view bytes = std::get<Blob>(value).bytes;
    return sqlite3_bind_blob64(statement, place, bytes.data(), bytes.size(), SQLITE_STATIC);
}

}  // namespace

Statement::Statement(sqlite3_stmt* statement) : statement_(statement, sqlite3_finalize) {}

Result<bool> Statement::next() {
    const int code = sqlite3_step(statement_.get());
    if (code != SQLITE_ROW && code != SQLITE_DONE) return error_of(code);
    return code == SQLITE_ROW;
}

int64_t Statement::integer(int column) const { return sqlite3_column_int64(statement_.get(), column); }

std::string_view Statement::blob(int column) const {
    const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement_.get(), column));
    return {bytes, static_cast<size_t>(sqlite3_column_bytes(statement_.get(), column))};
}

Database::Database(sqlite3* connection) : connection_(connection, sqlite3_close_v2) {}

Result<Database> Database::connect(const char* name, int flags, const char* file_system) {
    sqlite3* connection = nullptr;
    const int code = sqlite3_open_v2(name, &connection, flags, file_system);
    Database database(connection);
    if (code != SQLITE_OK) return error_of(code);
    return database;
}

Result<Database> Database::create(const char* file_system) {
    SCREE_ASSIGN(Database database, connect("save", SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, file_system));
    SCREE_TRY(database.execute("PRAGMA journal_mode = OFF"));
    return database;
}

Result<Database> Database::open(const std::filesystem::path& path) {
    // A relative name could be taken for a URI or for ":memory:".
    const std::filesystem::path plain = std::filesystem::path(".") / path;
    SCREE_ASSIGN(Database database, connect(plain.string().c_str(), SQLITE_OPEN_READONLY, nullptr));
    // A view in place of a table could compute without end.
    sqlite3_db_config(database.connection_.get(), SQLITE_DBCONFIG_ENABLE_VIEW, 0, nullptr);
    SCREE_TRY(database.execute("PRAGMA trusted_schema = OFF"));
    SCREE_TRY(database.execute("PRAGMA cell_size_check = ON"));
    return database;
}

Result<Statement> Database::query(std::string_view sql, std::initializer_list<SqlValue> values) {
    sqlite3_stmt* prepared = nullptr;
    int code =
        sqlite3_prepare_v2(connection_.get(), sql.data(), static_cast<int>(sql.size()), &prepared, nullptr);
    Statement statement(prepared);
    int place = 0;
    for (const SqlValue& value : values) {
        if (code == SQLITE_OK) code = bind(prepared, ++place, value);
    }
    if (code != SQLITE_OK) return error_of(code);
    return statement;
}

Result<> Database::execute(std::string_view sql, std::initializer_list<SqlValue> values) {
    SCREE_ASSIGN(Statement statement, query(sql, values));
    SCREE_TRY(statement.next());
    return {};
}

}  // namespace scree::io
