import { useState } from "preact/hooks";
import type { Grundy } from "../engine/api.ts";

const WIDTH = 520;
const HEIGHT = 170;
const MARGIN = { left: 36, right: 14, top: 10, bottom: 24 };

/** Gives up to six round numbers from 0 to `last`. */
function ticksUpTo(last: number): number[] {
  const power = 10 ** Math.floor(Math.log10(Math.max(last / 5, 1)));
  const step = [1, 2, 5, 10].map((factor) => factor * power).find((one) => last / one <= 5) ?? power;
  return Array.from({ length: Math.floor(last / step) + 1 }, (_, index) => index * step);
}

export function GrundyPlot({ grundy: { values, period, preperiod, lastHeap } }: { grundy: Grundy }) {
  const [pointed, setPointed] = useState<number | null>(null);
  const last = Math.max(values.length - 1, 1);
  const largest = Math.max(...values, 1);
  const plotWidth = WIDTH - MARGIN.left - MARGIN.right;
  const x = (heap: number) => MARGIN.left + (heap / last) * plotWidth;
  const y = (value: number) => HEIGHT - MARGIN.bottom - (value / largest) * (HEIGHT - MARGIN.top - MARGIN.bottom);

  const point = (event: PointerEvent) => {
    const box = (event.currentTarget as SVGElement).getBoundingClientRect();
    const heap = Math.round(((((event.clientX - box.x) / box.width) * WIDTH - MARGIN.left) / plotWidth) * last);
    setPointed(heap in values ? heap : null);
  };

  const summary =
    period === null
      ? `No period is proved up to heap ${lastHeap.toLocaleString("en")}.`
      : `Period ${period.toLocaleString("en")} from heap ${preperiod?.toLocaleString("en")}, proved.`;

  return (
    <section class="grundy">
      <div class="section-head">
        <h3>Grundy values of single heaps</h3>
        {pointed !== null && <code>{`G(${pointed}) = ${values[pointed]}`}</code>}
      </div>
      <svg
        viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
        role="img"
        aria-label={`A plot of the Grundy values, which start ${values.slice(0, 20).join(", ")}`}
        onPointerMove={point}
        onPointerLeave={() => setPointed(null)}
      >
        {period !== null && preperiod !== null && preperiod < last && (
          <rect
            class="period"
            x={x(preperiod)}
            width={x(Math.min(preperiod + period, last)) - x(preperiod)}
            y={y(largest)}
            height={y(0) - y(largest)}
          />
        )}
        {ticksUpTo(largest).map((value) => (
          <g key={value}>
            <line x1={x(0)} x2={x(last)} y1={y(value)} y2={y(value)} />
            <text x={x(0) - 8} y={y(value) + 4} text-anchor="end">
              {value}
            </text>
          </g>
        ))}
        {ticksUpTo(last).map((heap) => (
          <text key={heap} x={x(heap)} y={HEIGHT - 5} text-anchor="middle">
            {heap}
          </text>
        ))}
        <path
          stroke-width={last > 300 ? 2 : 4}
          d={values.map((value, heap) => `M${x(heap).toFixed(1)} ${y(value).toFixed(1)}h0`).join("")}
        />
      </svg>
      <p>
        {summary}{" "}
        {period !== null && (preperiod ?? last) < last && <span class="muted">The first period is shaded.</span>}
      </p>
    </section>
  );
}
