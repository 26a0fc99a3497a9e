import {
  BufferTarget,
  CanvasSource,
  getFirstEncodableVideoCodec,
  Mp4OutputFormat,
  Output,
  WebMOutputFormat,
} from 'mediabunny';

/** In bits a second: enough for thin lines to stay sharp. */
const BITRATE = 5e6;

/** Encodes a canvas frame by frame, so that the video is smooth however slowly the frames are drawn. */
export class VideoWriter {
  private frames = 0;

  private constructor(
    private readonly output: Output<Mp4OutputFormat | WebMOutputFormat, BufferTarget>,
    private readonly source: CanvasSource,
    private readonly frameRate: number,
  ) {}

  static async start(canvas: HTMLCanvasElement, frameRate: number): Promise<VideoWriter> {
    const { width, height } = canvas;
    const codec = await getFirstEncodableVideoCodec(['avc', 'vp9', 'vp8'], { width, height, bitrate: BITRATE });
    if (!codec) throw new Error('This browser cannot encode video here: that needs WebCodecs, and a page on https.');
    const format = codec === 'avc' ? new Mp4OutputFormat({ fastStart: 'in-memory' }) : new WebMOutputFormat();
    const output = new Output({ format, target: new BufferTarget() });
    const source = new CanvasSource(canvas, { codec, bitrate: BITRATE });
    output.addVideoTrack(source, { frameRate });
    await output.start();
    return new VideoWriter(output, source, frameRate);
  }

  async addFrame(): Promise<void> {
    await this.source.add(this.frames++ / this.frameRate, 1 / this.frameRate);
    await new Promise((resolve) => setTimeout(resolve)); // Yields to the event loop.
  }

  async finish(): Promise<Blob> {
    const { output } = this;
    await output.finalize();
    return new Blob([output.target.buffer ?? ''], { type: output.format.mimeType });
  }
}
