// The little of SQLite that saves need.
#pragma once

#include <scree/result.h>

#include <cstdint>
#include <filesystem>
#include <initializer_list>
#include <memory>
#include <span>
#include <string_view>
#include <variant>

struct sqlite3;
struct sqlite3_stmt;

namespace scree::io {

struct Blob {
    std::string_view bytes;
};

using SqlValue = std::variant<int64_t, std::string_view, Blob>;

class Statement {
public:
    /// Moves to the next row. False after the last.
    Result<bool> next();
    [[nodiscard]] int64_t integer(int column) const;
    /// Valid until the next row.
    [[nodiscard]] std::string_view blob(int column) const;

private:
    friend class Database;
    explicit Statement(sqlite3_stmt* statement);
    std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement_;
};

class Database {
public:
    /// An empty database with no journal, in the virtual file system of that name.
    [[nodiscard]] static Result<Database> create(const char* file_system);
    /// Opens a file for reading, without trusting it.
    [[nodiscard]] static Result<Database> open(const std::filesystem::path& path);

    /// `values` take the places of the question marks, and must outlive the statement.
    Result<Statement> query(std::string_view sql, std::initializer_list<SqlValue> values = {});
    Result<> execute(std::string_view sql, std::initializer_list<SqlValue> values = {});

private:
    explicit Database(sqlite3* connection);
    static Result<Database> connect(const char* name, int flags, const char* file_system);
    std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
};

}  // namespace scree::io
