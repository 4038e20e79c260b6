#include <map>
#include <numeric>
#include <set>
#include <tuple>

#include "core/for_each.h"
#include "core/hash.h"
#include "sim/block/gas_flow.h"
#include "sim/reference.h"

namespace scree::test {
namespace {

constexpr std::array<Int3, 6> kWays{{{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}, {0, 1, 0}, {0, -1, 0}}};
constexpr int kWayUp = 4;
constexpr int kNone = 1 << 30;

using Key = std::tuple<int, int, int>;
Key key_of(Int3 cell) { return {cell.y, cell.z, cell.x}; }

// The next of `cells` in a walk by an odd stride over the 64 places of a brick's layer.
Int3 next_cell(const std::vector<Int3>& cells, uint32_t& place, uint32_t stride) {
    for (;;) {
        place = (place + stride) % 64;
        for (const Int3 cell : cells) {
            if (static_cast<uint32_t>((cell.x & 7) + 8 * (cell.z & 7)) == place) return cell;
        }
    }
}

}  // namespace

struct ReferenceTick::Body {
    uint32_t root = 0;
    int top = -kNone;
    int low = kNone;
    uint32_t givers = 0;
    uint32_t takers = 0;
    bool broad = false;
    bool gaseous = false;
    bool stirring = false;
    bool has_field = false;
    bool wakes = false;
    bool wakes_whole = false;
    int vents = 0;
    int heights = 0;
};

struct ReferenceTick::Piece {
    uint32_t id = 0;
    std::vector<Int3> cells;
    bool buoyant = false;  // Then it is upside down.
    int source_layer = -kNone;
    int opening_layer = kNone;
    int way = 0;
    int vents = 0;
    std::vector<Int3> sources;
    std::vector<Int3> openings;  // Its own cells, one step short of each.

    void keep_widest(const std::array<std::vector<Int3>, kWayUp + 1>& ways) {
        for (uint32_t n = 0; n <= kWayUp; ++n) {
            const int tried = n < kWayUp ? static_cast<int>((n + mix32(id)) % 4) : kWayUp;
            if (std::min<size_t>(ways[tried].size(), 8) <= openings.size()) continue;
            way = tried;
            openings = ways[tried];
        }
    }
    [[nodiscard]] Int3 step(int along) const { return kWays[along == kWayUp && buoyant ? along + 1 : along]; }
    [[nodiscard]] int layer(Int3 cell) const { return buoyant ? -1 - cell.y : cell.y; }
    [[nodiscard]] Int3 brick() const { return bitmask::brick_holding(cells[0]); }
    [[nodiscard]] bool is_broad() const {
        const Bricks own(cells.begin(), cells.end());
        return std::ranges::any_of(cells, [&](Int3 first) {
            int found = 0;
            for_each_in({first, first + Int3{4, 1, 4}},
                        [&](Int3 cell) { found += own.contains(cell) ? 1 : 0; });
            return found == 16;
        });
    }
    [[nodiscard]] bool is_full() const { return cells.size() == 512 && sources.empty() && openings.empty(); }
    [[nodiscard]] bool gives(const Body& body) const {
        return body.top > body.low && !body.stirring &&
               source_layer > (body.gaseous ? body.low : (body.top + body.low) >> 1);
    }
    [[nodiscard]] bool takes(const Body& body) const { return opening_layer < body.top; }
};

bool ReferenceTick::is_lasting_gas(Cell cell) const {
    const Material& gas = material(cell);
    return gas.phase == Phase::kGas && gas.density != material({}).density &&
           (gas.decay.into == gas.id || gas.decay.chance <= 1.0 / 600);
}

bool ReferenceTick::is_buoyant(Cell cell) const {
    return material(cell).phase == Phase::kGas && displaces({}, cell);
}

bool ReferenceTick::is_standing(Cell cell) const {
    if (is_liquid(cell)) return cell.state() != kFallingState;
    return is_lasting_gas(cell) && cell.state() <= kBlockedGasState;
}

bool ReferenceTick::can_enter(Cell fluid, Cell other) const {
    if (!is_buoyant(fluid)) return displaces(fluid, other);
    return material(other).phase == Phase::kGas && displaces(other, fluid);
}

void ReferenceTick::find_pieces(Int3 brick, std::vector<Piece>& pieces) const {
    const Box box{brick * 8, brick * 8 + Int3{8, 8, 8}};
    std::map<MaterialId, std::set<Key>> standing;
    for_each_in(box, [&](Int3 cell) {
        if (is_standing(at(cell))) standing[at(cell).material()].insert(key_of(cell));
    });
    if (standing.empty() || is_spray(brick)) return;
    const Box bricks = bricks_of(desc_.bounds);
    const Int3 site = brick - bricks.min + Int3{1, 1, 1};
    const Int3 sites = bricks.size() + Int3{2, 2, 2};
    uint32_t id = (site.x + sites.x * (site.y + sites.y * site.z)) * 16;
    for (auto& [liquid, left] : standing) {
        while (!left.empty() && id % 16 < 15) {
            const bool buoyant = is_buoyant(Cell::of(liquid));
            const auto first =
                buoyant ? left.lower_bound({std::get<0>(*left.rbegin()), -kNone, 0}) : left.begin();
            const auto [y, z, x] = left.extract(first).value();
            Piece piece{id++, {{x, y, z}}, buoyant};
            for (size_t i = 0; i < piece.cells.size(); ++i) {
                for (const Int3 way : kWays) {
                    if (left.erase(key_of(piece.cells[i] + way)) != 0)
                        piece.cells.push_back(piece.cells[i] + way);
                }
            }
            describe(piece);
            pieces.push_back(std::move(piece));
        }
    }
}

void ReferenceTick::describe(Piece& piece) const {
    const Cell me = at(piece.cells[0]);
    const auto open = [&](Int3 cell, int way) { return can_enter(me, at(cell + piece.step(way))); };
    const auto is_top = [&](Int3 cell) {
        const Cell above = at(cell + piece.step(kWayUp));
        return above.material() != me.material() || !is_standing(above);
    };
    for (const Int3 cell : piece.cells) {
        if (is_top(cell)) piece.source_layer = std::max(piece.source_layer, piece.layer(cell));
        for (int way = 0; way <= kWayUp; ++way) {
            if (open(cell, way))
                piece.opening_layer = std::min(piece.opening_layer, piece.layer(cell) + kWays[way].y);
        }
    }
    std::vector<Int3> rim;
    std::array<std::vector<Int3>, kWayUp + 1> ways;
    for (const Int3 cell : piece.cells) {
        for (int way = 0; way <= kWayUp; ++way) {
            if (open(cell, way) && piece.layer(cell) + kWays[way].y == piece.opening_layer)
                ways[way].push_back(cell);
        }
        if (piece.layer(cell) != piece.source_layer || !is_top(cell)) continue;
        piece.sources.push_back(cell);
        piece.vents += static_cast<int>(open(cell, kWayUp));
        if (open(cell, 0) || open(cell, 1) || open(cell, 2) || open(cell, 3)) rim.push_back(cell);
    }
    piece.vents = (piece.vents + 7) / 8;
    if (!rim.empty()) piece.sources = rim;
    piece.keep_widest(ways);
}

void ReferenceTick::pair(const Piece& giver, const Piece& taker, uint32_t lane) {
    const uint32_t rng = mix32(giver.id ^ salt_);
    if (taker.opening_layer >= giver.source_layer || rng >> 24 >= mobility(at(giver.cells[0]), 256)) return;
    uint32_t source = rng;
    uint32_t opening = rng >> 6;
    for (uint32_t n = 0; n < std::min({size_t{8}, giver.sources.size(), taker.openings.size()}); ++n) {
        const Int3 from = next_cell(giver.sources, source, rng >> 12 | 1);
        moves_.push_back(
            {from, next_cell(taker.openings, opening, rng >> 12 | 1) + taker.step(taker.way), lane * 8 + n});
    }
}

// The body of each piece. The first piece of a body is its root, and has its place in `bodies`.
std::vector<ReferenceTick::Body*> ReferenceTick::join(const std::vector<Piece>& pieces,
                                                      std::vector<Body>& bodies) const {
    std::map<Key, size_t> owners;
    for (size_t i = 0; i < pieces.size(); ++i) {
        for (const Int3 cell : pieces[i].cells) owners[key_of(cell)] = i;
    }

    std::vector<Body*> body_of(pieces.size());
    for (size_t first = 0; first < pieces.size(); ++first) {
        if (body_of[first] != nullptr) continue;
        Body& body = *(body_of[first] = &bodies[first]);
        body.root = pieces[first].id;
        for (std::vector<size_t> open{first}; !open.empty();) {
            const Piece& piece = pieces[open.back()];
            open.pop_back();
            body.top = std::max(body.top, piece.source_layer);
            body.low = std::min(body.low, piece.opening_layer);
            for (size_t i = 0; i < piece.cells.size() * kWays.size(); ++i) {
                const Int3 next = piece.cells[i / kWays.size()] + kWays[i % kWays.size()];
                if (at(next).material() != at(piece.cells[0]).material()) continue;
                const auto owner = owners.find(key_of(next));
                if (owner == owners.end() || body_of[owner->second] != nullptr) continue;
                body_of[owner->second] = &body;
                open.push_back(owner->second);
            }
        }
    }
    return body_of;
}

void ReferenceTick::measure(const std::vector<Piece>& pieces, const std::vector<Body*>& body_of) const {
    const int floor = bricks_of(desc_.bounds).min.y * 8;
    for (size_t i = 0; i < pieces.size() && !pieces[i].is_full(); ++i) {
        Body& body = *body_of[i];
        body.gaseous = !is_liquid(at(pieces[i].cells[0]));
        body.broad = body.broad || (pieces[i].is_broad() && !body.gaseous);
        body.stirring = body.stirring || is_stirring(pieces[i].brick());
        body.has_field = body.has_field || is_held(pieces[i].brick());
        body.vents += pieces[i].vents;
        body.heights += pieces[i].vents == 0 ? 0 : pieces[i].vents * (pieces[i].source_layer - floor);
    }
}

void ReferenceTick::wake(const std::vector<Piece>& pieces, const std::vector<Body*>& body_of) {
    const int floor = bricks_of(desc_.bounds).min.y * 8;
    const auto may_wake = [&](const Piece& piece) {
        return !is_in_downpour(piece.brick()) && !is_held(piece.brick());
    };
    for (size_t i = 0; i < pieces.size() && !pieces[i].is_full(); ++i) {
        const Piece& piece = pieces[i];
        Body& body = *body_of[i];
        if (body.top < body.low + 2 || !body.broad || (body.has_field && !body.stirring) || !may_wake(piece))
            continue;
        const int mean_top =
            body.vents == 0 ? body.top : floor + (body.heights + body.vents / 2) / body.vents;
        const bool is_low = piece.opening_layer < mean_top;
        if (!is_low && (piece.vents == 0 || piece.source_layer < mean_top + 2)) continue;
        waking_.insert(piece.brick());
        body.wakes = true;
        if (is_low && piece.opening_layer > piece.source_layer && !body.stirring) body.wakes_whole = true;
    }
    for (size_t i = 0; i < pieces.size() && !pieces[i].is_full(); ++i) {
        if (body_of[i]->wakes_whole && may_wake(pieces[i])) waking_.insert(pieces[i].brick());
    }
}

void ReferenceTick::level() {
    std::vector<Piece> pieces;
    for_each_in(bricks_of(desc_.bounds), [&](Int3 brick) { find_pieces(brick, pieces); });
    std::ranges::sort(pieces, {},
                      [](const Piece& piece) { return std::pair(piece.is_full(), mix32(piece.id)); });
    std::vector<Body> bodies(pieces.size());
    const std::vector<Body*> body_of = join(pieces, bodies);
    measure(pieces, body_of);
    wake(pieces, body_of);
    for (size_t i = 0; i < pieces.size(); ++i) {
        body_of[i]->givers += pieces[i].gives(*body_of[i]) ? 1 : 0;
        body_of[i]->takers += pieces[i].takes(*body_of[i]) ? 1 : 0;
    }

    // For each lane, its bidders by rank and scrambled id.
    std::map<uint32_t, std::map<std::pair<int, uint32_t>, size_t>> givers;
    auto takers = givers;
    for (size_t i = 0; i < pieces.size(); ++i) {
        const Piece& piece = pieces[i];
        const Body& body = *body_of[i];
        if (body.givers == 0 || body.wakes) continue;
        const uint32_t most = std::min(body.givers, body.takers);
        const uint32_t lanes =
            body.gaseous ? most - most / 3 : std::min(most, 4 + 2 * most / (body.top - body.low));
        const uint32_t lane =
            (mix32(body.root ^ salt_) + mix32(piece.id + salt_) % lanes) % (move_slots_ / 8);
        if (piece.gives(body))
            givers[lane][{std::min(body.top - piece.source_layer, 14), scramble(piece.id)}] = i;
        if (!piece.takes(body)) continue;
        takers[lane][{2 * std::min(piece.opening_layer - body.low, 6) + (piece.way == kWayUp ? 1 : 0),
                      scramble(piece.id)}] = i;
    }
    for (const auto& [lane, bids] : givers) {
        if (!takers.contains(lane)) continue;
        const size_t giver = bids.begin()->second;
        const size_t taker = takers[lane].begin()->second;
        if (body_of[giver] == body_of[taker]) pair(pieces[giver], pieces[taker], lane);
    }
}

}  // namespace scree::test
