/// Wend's runtime: load a baked level into fixed memory and query it.
#ifndef WEND_WEND_H
#define WEND_WEND_H

#include <wend/base.h>
#include <wend/batch.h>
#include <wend/corridor.h>
#include <wend/crowd.h>
#include <wend/draw.h>
#include <wend/fly.h>
#include <wend/level.h>
#include <wend/overlay.h>
#include <wend/pieces.h>
#include <wend/squad.h>
#include <wend/walk.h>
#include <wend/world.h>

#endif
