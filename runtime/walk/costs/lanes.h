// A portal as four points, whose costs are worked out together.
#ifndef WENDI_WALK_COSTS_LANES_H
#define WENDI_WALK_COSTS_LANES_H

#include "platform/simd.h"
#include "runtime/walk/areas/prices.h"

typedef struct wendi_lanes {
    wendi_f4 x, y;
} wendi_lanes;

WENDI_INLINE wendi_lanes wendi_lanes_at(wendi_xy point) {
    return (wendi_lanes){wendi_f4_splat((float)point.x), wendi_f4_splat((float)point.y)};
}

WENDI_INLINE wendi_lanes wendi_lanes_along(wendi_xy right, wendi_xy left, wendi_f4 fractions) {
    wendi_lanes base = wendi_lanes_at(right);
    return (wendi_lanes){
        wendi_f4_add(base.x, wendi_f4_scale(fractions, (float)(left.x - right.x))),
        wendi_f4_add(base.y, wendi_f4_scale(fractions, (float)(left.y - right.y)))};
}

WENDI_INLINE wendi_lanes wendi_one_lane(wendi_lanes lanes, uint32_t lane) {
    return (wendi_lanes){wendi_f4_splat_lane(lanes.x, lane), wendi_f4_splat_lane(lanes.y, lane)};
}

// Of the step in each lane.
WENDI_INLINE wendi_f4 wendi_lane_costs(wendi_lanes from, wendi_lanes to, wendi_price price) {
    wendi_f4 x = wendi_f4_sub(to.x, from.x), y = wendi_f4_sub(to.y, from.y);
    wendi_f4 costs = wendi_f4_scale(
        wendi_f4_sqrt(wendi_f4_add(wendi_f4_mul(x, x), wendi_f4_mul(y, y))), price.rate);
    if (price.upflow[0] == 0 && price.upflow[1] == 0) return costs;
    wendi_f4 against =
        wendi_f4_add(wendi_f4_scale(x, price.upflow[0]), wendi_f4_scale(y, price.upflow[1]));
    return wendi_f4_add(costs, wendi_f4_max(against, wendi_f4_splat(0)));
}

// The least cost of each lane of `to`, by way of any of `from`.
WENDI_INLINE wendi_f4 wendi_relax_lanes(wendi_lanes from, wendi_f4 costs, wendi_lanes to,
                                        wendi_price price) {
    wendi_f4 least = wendi_f4_splat(INFINITY);
    for (uint32_t lane = 0; lane < 4; lane++)
        least = wendi_f4_min(least,
                             wendi_f4_add(wendi_f4_splat_lane(costs, lane),
                                          wendi_lane_costs(wendi_one_lane(from, lane), to, price)));
    return least;
}

// A portal whose cost is taken to change evenly from lane to lane, as in Field D* (Ferguson and
// Stentz). A way through the lanes alone would zigzag across thin cells, and so favour corners.
typedef struct wendi_cost_front {
    float right[2], heading[2];
    float places[4]; // of the lanes, along it
    float costs[4], slopes[4];
    float leans[4]; // of the cheapest way on from each stretch: how far along for each unit out
} wendi_cost_front;

WENDI_INLINE wendi_cost_front wendi_front_of(wendi_xy right, wendi_xy left, wendi_f4 fractions,
                                             wendi_f4 costs, float rate) {
    float x = (float)(left.x - right.x), y = (float)(left.y - right.y),
          length = sqrtf(x * x + y * y);
    wendi_cost_front front = {
        .right = {(float)right.x, (float)right.y},
        .heading = {length > 0 ? x / length : 1, length > 0 ? y / length : 0}};
    wendi_f4_store(front.places, wendi_f4_scale(fractions, length));
    wendi_f4_store(front.costs, costs);
    for (uint32_t i = 0; i < 3; i++) {
        float slope =
            (front.costs[i + 1] - front.costs[i]) / (front.places[i + 1] - front.places[i] + 1e-3F);
        float share = wendi_min_f32(wendi_max_f32(slope / rate, -0.9999F), 0.9999F);
        front.slopes[i] = slope;
        front.leans[i] = share / sqrtf(1 - share * share);
    }
    return front;
}

// The least cost of each lane of `to`, by way of any point of a front.
WENDI_INLINE wendi_f4 wendi_advance_front(const wendi_cost_front* front, wendi_lanes to,
                                          wendi_price price) {
    wendi_f4 x = wendi_f4_sub(to.x, wendi_f4_splat(front->right[0])),
             y = wendi_f4_sub(to.y, wendi_f4_splat(front->right[1]));
    float cosine = front->heading[0], sine = front->heading[1];
    wendi_lanes local = {wendi_f4_add(wendi_f4_scale(x, cosine), wendi_f4_scale(y, sine)),
                         wendi_f4_sub(wendi_f4_scale(y, cosine), wendi_f4_scale(x, sine))};
    wendi_price turned = {price.rate,
                          {price.upflow[0] * cosine + price.upflow[1] * sine,
                           price.upflow[1] * cosine - price.upflow[0] * sine}};
    wendi_f4 out = wendi_f4_abs(local.y), least = wendi_f4_splat(INFINITY);
    for (uint32_t i = 0; i < 3; i++) {
        wendi_f4 low = wendi_f4_splat(front->places[i]);
        wendi_f4 along = wendi_f4_clamp(wendi_f4_sub(local.x, wendi_f4_scale(out, front->leans[i])),
                                        low, wendi_f4_splat(front->places[i + 1]));
        wendi_f4 before = wendi_f4_add(wendi_f4_splat(front->costs[i]),
                                       wendi_f4_scale(wendi_f4_sub(along, low), front->slopes[i]));
        least = wendi_f4_min(
            least, wendi_f4_add(before, wendi_lane_costs((wendi_lanes){along, wendi_f4_splat(0)},
                                                         local, turned)));
    }
    return wendi_f4_max(least, wendi_f4_splat(0));
}

WENDI_INLINE float wendi_least_lane(wendi_f4 values) {
    float lanes[4];
    wendi_f4_store(lanes, values);
    return wendi_min_f32(wendi_min_f32(lanes[0], lanes[1]), wendi_min_f32(lanes[2], lanes[3]));
}

// Where to cross a portal first: at its ends, and between them where the straight way passes. Near
// the start or the goal, a long portal is also tried where it is nearest them.
WENDI_INLINE wendi_f4 wendi_first_fractions(wendi_xy right, wendi_xy left, wendi_xy start,
                                            wendi_xy goal) {
    wendi_xy along = wendi_xy_sub(left, right), way = wendi_xy_sub(goal, start);
    double inner[2] = {1.0 / 3, 2.0 / 3}, square = wendi_xy_dot(along, along);
    double low = wendi_xy_cross(way, wendi_xy_sub(right, start)),
           high = low + wendi_xy_cross(way, along);
    if (low * high < 0) inner[fabs(low) > fabs(high)] = low / (low - high);
    for (uint32_t end = 0; end < 2; end++) {
        wendi_xy offset = wendi_xy_sub(end ? goal : start, right);
        double reach = wendi_xy_dot(offset, along);
        if (reach > 0 && reach < square && fabs(wendi_xy_cross(offset, along)) < square)
            inner[end] = reach / square;
    }
    return wendi_f4_set(0, (float)wendi_min_f64(inner[0], inner[1]),
                        (float)wendi_max_f64(inner[0], inner[1]), 1);
}

#endif
