#include "bake/medial/envelope.h"

#include <string.h>

// A piece is cut at two roots, and at both ends of the rival's range.
enum { MAX_PARTS = 5 };

static bool is_end_of(const wendi_rival* corner, const wendi_rival* side) {
    return corner->ends[0] == corner->ends[1] &&
           (corner->ends[0] == side->ends[0] || corner->ends[0] == side->ends[1]);
}

static wendi_quadratic about(const wendi_quadratic* curve, double origin) {
    return (wendi_quadratic){origin, curve->square,
                             curve->slope + 2 * curve->square * (origin - curve->origin),
                             wendi_quadratic_at(curve, origin)};
}

// Negative where the rival is lower. A side's curve only touches that of its own end, which
// rounding would blur, so those are settled by name.
static wendi_quadratic lead_over(const wendi_rival* piece, const wendi_rival* rival) {
    if (piece->site == rival->site || is_end_of(rival, piece)) return (wendi_quadratic){.value = 1};
    if (is_end_of(piece, rival)) return (wendi_quadratic){.value = -1};
    double origin = fabs(piece->curve.square) > fabs(rival->curve.square) ? piece->curve.origin
                                                                          : rival->curve.origin;
    wendi_quadratic a = about(&rival->curve, origin), b = about(&piece->curve, origin);
    return (wendi_quadratic){origin, a.square - b.square, a.slope - b.slope, a.value - b.value};
}

// Cuts the range that both share where the lead changes sign, and returns the number of parts.
static uint32_t cut(const wendi_rival* piece, const wendi_rival* rival, double cuts[4],
                    bool wins[3]) {
    wendi_quadratic lead = lead_over(piece, rival);
    double end = wendi_min_f64(piece->to, rival->to);
    uint32_t count = 0;
    cuts[0] = wendi_max_f64(piece->from, rival->from);
    double discriminant = lead.slope * lead.slope - 4 * lead.square * lead.value;
    if (discriminant > 0) {
        double half = -(lead.slope + (lead.slope < 0 ? -1 : 1) * sqrt(discriminant)) / 2;
        double a = lead.value / half, b = lead.square != 0 ? half / lead.square : INFINITY;
        const double roots[2] = {lead.origin + wendi_min_f64(a, b),
                                 lead.origin + wendi_max_f64(a, b)};
        for (uint32_t i = 0; i < 2; i++)
            if (roots[i] > cuts[count] && roots[i] < end) cuts[++count] = roots[i];
    }
    cuts[++count] = end;
    for (uint32_t i = 0; i < count; i++)
        wins[i] = wendi_quadratic_at(&lead, (cuts[i] + cuts[i + 1]) / 2) < 0;
    return count;
}

static uint32_t first_past(const wendi_envelope* envelope, double at) {
    uint32_t low = 0;
    for (uint32_t high = envelope->pieces.count; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (envelope->pieces.items[middle].to > at)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

static bool reaches(const wendi_envelope* envelope, uint32_t index, const wendi_rival* rival) {
    return index < envelope->pieces.count && envelope->pieces.items[index].from < rival->to;
}

static void keep(wendi_envelope* envelope, const wendi_rival* owner, double from, double to) {
    if (from >= to) return;
    wendi_rival* end = envelope->spare.items + envelope->spare.count;
    if (envelope->spare.count > 0 && end[-1].site == owner->site) {
        end[-1].to = to;
        return;
    }
    *end = *owner;
    end->from = from;
    end->to = to;
    envelope->spare.count++;
}

void wendi_envelope_lower(wendi_envelope* envelope, const wendi_rival* rival) {
    if (!(rival->from < rival->to)) return;
    uint32_t first = first_past(envelope, rival->from), past = first;
    envelope->spare.count = 0;
    for (; reaches(envelope, past, rival); past++) {
        if (!WENDI_RESERVE(envelope->pool, envelope->spare, MAX_PARTS)) return;
        const wendi_rival* piece = &envelope->pieces.items[past];
        double cuts[4];
        bool wins[3];
        uint32_t count = cut(piece, rival, cuts, wins);
        keep(envelope, piece, piece->from, cuts[0]);
        for (uint32_t i = 0; i < count; i++)
            keep(envelope, wins[i] ? rival : piece, cuts[i], cuts[i + 1]);
        keep(envelope, piece, cuts[count], piece->to);
    }
    uint32_t added = envelope->spare.count, later = envelope->pieces.count - past;
    if (added == 0 || !WENDI_RESERVE(envelope->pool, envelope->pieces, added)) return;
    wendi_rival* pieces = envelope->pieces.items;
    memmove(pieces + first + added, pieces + past, later * sizeof *pieces);
    memcpy(pieces + first, envelope->spare.items, added * sizeof *pieces);
    envelope->pieces.count = first + added + later;
}

bool wendi_envelope_narrow(const wendi_envelope* envelope, wendi_rival* rival) {
    if (!(rival->from < rival->to)) return false;
    double from = INFINITY, to = -INFINITY;
    for (uint32_t index = first_past(envelope, rival->from); reaches(envelope, index, rival);
         index++) {
        double cuts[4];
        bool wins[3];
        uint32_t count = cut(&envelope->pieces.items[index], rival, cuts, wins);
        for (uint32_t i = 0; i < count; i++) {
            if (!wins[i]) continue;
            from = wendi_min_f64(from, cuts[i]);
            to = cuts[i + 1];
        }
    }
    rival->from = from;
    rival->to = to;
    return from < to;
}
